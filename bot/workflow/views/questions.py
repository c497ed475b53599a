"""Draws an approver's questions: on the card, for the requester to answer, and for whoever asked."""

from bot.contract.actors import mention
from bot.contract.notices import Button, CardAction, Fact, Notice, Press
from bot.locale import Part, t
from bot.workflow import outcomes, runs
from bot.workflow.approval import questions
from bot.workflow.approval.questions import Question
from models.runs import Run

ERASED = t("(erased)")


def facts(run: Run) -> list[Fact]:
    return [fact for question in questions.of(run) for fact in _facts(question)]


def post(run: Run, number: int, reader: str) -> Notice:
    """Return the post that brings the requester a question, or its asker the answer."""
    title, is_waiting = runs.proposal_of(run).recommendation, run.state in runs.WAITING
    if runs.is_erased(run):
        return Notice(ERASED)
    question = questions.of(run)[number]
    buttons: list[Button] = []
    text: Part
    if reader != run.requester:
        text = t("{who} has answered your question.", who=mention(run.requester))
        buttons = [Button(t("Show card"), Press(CardAction.SHOW, run.id))]
    elif question.answer is not None:
        text = t("{who} has your answer, and it is on the card.", who=mention(question.by))
    else:
        text = t("{who} has a question before deciding. Answer here, or in this thread.", who=mention(question.by))
        buttons = [Button(t("Answer"), Press(CardAction.ANSWER, f"{run.id}:{number}"), "primary")]
    if not is_waiting:
        text, buttons = outcomes.status(run), []
    return Notice(text, title=title, facts=_facts(question), buttons=buttons)


def _facts(question: Question) -> list[Fact]:
    asked = Fact(t("Question from {who}", who=mention(question.by)), question.text or ERASED, wide=True)
    if question.answer is None:
        return [asked]
    return [asked, Fact(t("The answer"), question.answer or ERASED, wide=True)]
