"""An approver's questions to the requester, and the answers. The deadline is paused while one is open."""

from dataclasses import dataclass, replace
from datetime import datetime

from pydantic import TypeAdapter
from sqlalchemy import String, cast
from sqlmodel import col, select

from bot.contract import actors
from bot.contract.actors import Actor
from bot.contract.refusals import Refusal
from bot.locale import t
from bot.messaging import outbox
from bot.messaging.outbox import Address, Kind
from bot.runtime import audit
from bot.runtime.steward import Transaction
from bot.workflow import outcomes
from bot.workflow.approval import deadlines, decisions
from bot.workflow.approval.decisions import CardRef
from models.db.nul import without_nul
from models.outbox import Post
from models.runs import Run, State

MOST_QUESTIONS = 5  # for one request, so that its card can show them all
MOST_CHARACTERS = 1000


@dataclass(frozen=True)
class Question:
    by: str
    text: str
    at: datetime
    decision: int  # the run's, when it was asked
    answer: str | None = None


QUESTIONS = TypeAdapter(list[Question])


def of(run: Run) -> list[Question]:
    """Return the run's questions, oldest first. Buttons and posts name one by its position."""
    return QUESTIONS.validate_python(run.questions)


def can_be_asked(run: Run) -> bool:
    is_with_approvers = run.state is State.AWAIT_APPROVAL
    return is_with_approvers and actors.is_person(run.requester) and len(run.questions) < MOST_QUESTIONS


def askable(tx: Transaction, card: CardRef, by: Actor) -> Run:
    """Return the card's run, if this person may put a question about it."""
    run = decisions.still_open(tx, card)
    decisions.seat_of(tx, run, by)
    if not can_be_asked(run):
        raise Refusal(t("This card has no room for another question. Please write to the person directly."))
    return run


def ask(tx: Transaction, card: CardRef, by: Actor, text: str) -> None:
    """Put a question on the card, and send it to the requester."""
    run = askable(tx, card, by)
    question, earlier = Question(by.id, _checked(text), tx.now, run.decision), of(run)
    if any((one.by, one.text, one.answer) == (by.id, question.text, None) for one in earlier):  # submitted twice
        return
    _store(run, [*earlier, question])
    first = next(one for one in of(run) if one.decision == run.decision)  # so that more questions buy no more time
    deadlines.pause(tx, run, until=first.at + tx.config.decisions.pause)
    audit.record(tx, by.id, "question_asked", run)
    outbox.redraw(tx, run.id)
    outbox.enqueue(tx, Address(run.requester), Kind.QUESTION, run.id, {"number": len(earlier)})
    outcomes.note(tx, run, t("An approver has asked a question. It takes an answer by its button, or in its thread."))


def answerable(tx: Transaction, run_id: str, by: Actor) -> Run:
    """Return the run, if this person may answer its questions."""
    run = decisions.waiting(tx, run_id)
    if by.id != run.requester:
        raise Refusal(t("Only the person who asked can answer this card."))
    return run


def answer(tx: Transaction, run_id: str, number: int, by: Actor, text: str) -> None:
    """Put the requester's answer on the card, or add to the one there, and tell whoever asked."""
    run, text = answerable(tx, run_id, by), _checked(text)
    question = (questions := of(run))[number]
    if question.answer and f"\n{question.answer}".endswith(f"\n{text}"):  # submitted twice
        return
    questions[number] = replace(question, answer=_checked(f"{question.answer or ''}\n{text}"))
    _store(run, questions)
    if all(one.answer is not None for one in questions if one.decision == run.decision):
        deadlines.resume(tx, run)
    audit.record(tx, by.id, "question_answered", run)
    outbox.redraw(tx, run.id)
    if question.answer is None:
        outbox.enqueue(tx, Address(question.by), Kind.QUESTION, run.id, {"number": number})


def asked_at(tx: Transaction, user_id: str, thread_ts: str) -> tuple[str, int] | None:
    """Return the run and the number of the question to this person that begins a thread, if one does."""
    own_runs = select(Run.id).where(Run.id == Post.about, Run.requester == user_id).exists()
    posts = select(Post).filter_by(ts=thread_ts, channel=user_id, kind=Kind.QUESTION).where(own_runs)
    post = tx.session.exec(posts).first()
    return (post.about, post.content["number"]) if post and post.about else None


def erase(tx: Transaction, user_id: str) -> int:
    """Take the person's words out of every question and answer, and return how many there were."""
    asked = cast(Run.questions, String)
    theirs = select(Run).where(
        asked != "[]", (col(Run.requester) == user_id) | asked.contains(user_id, autoescape=True)
    )
    count = 0
    for run in tx.session.exec(theirs).all():
        before = of(run)
        after = [replace(one, text="") if one.by == user_id else one for one in before]
        after = [replace(one, answer="") if one.answer and run.requester == user_id else one for one in after]
        count += sum(old != new for old, new in zip(before, after, strict=True))
        _store(run, after)
    return count


def _checked(text: str) -> str:
    if not (text := without_nul(text).strip()):
        raise Refusal(t("Please write something."), field="text")
    if len(text) > MOST_CHARACTERS:
        raise Refusal(t("The card has room for {most} characters of this.", most=MOST_CHARACTERS), field="text")
    return text


def _store(run: Run, questions: list[Question]) -> None:
    run.questions = QUESTIONS.dump_python(questions, mode="json")
