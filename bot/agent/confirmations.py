"""Takes a typed yes or no as the answer to a card, where it can mean only one card."""

import re
from itertools import takewhile

from sqlmodel import select

from bot.agent import signals
from bot.agent.inbox_job import InboxJob
from bot.contract.notices import Notice
from bot.contract.refusals import Refusal
from bot.locale import t
from bot.locale.decoration import is_friendly, undecorated
from bot.locale.text import normalized
from bot.messaging import inbox
from bot.messaging.outbox import Address
from bot.runtime.steward import Transaction
from bot.workflow.approval import approvers, decisions, revisions
from bot.workflow.approval.decisions import CardRef
from models.outbox import Post
from models.runs import Run, State

_YES = (
    "yes|yep|yeah|yup|y|ok|okay|sure|confirm|confirmed|approve|approved|go ahead|do it|sounds good"
    "|是的?|好的?|好啊|[對对]|可以|行|[確确][認认定]|同意|批准|[沒没][問问][題题]"
)
_NO = "no|nope|nah|n|reject|decline|don't|do not|不是?|不要|不用|不行|否|拒[絕绝]"
_THANKS = "(?: ?(?:please|thanks|thank you|[謝谢]{2}))?"
YES = re.compile(f"(?:{_YES})(?: (?:{_YES}))?{_THANKS}")
NO = re.compile(f"(?:{_NO})(?: (?:{_NO}))?{_THANKS}")


def yes_or_no(text: str) -> bool | None:
    """Return True for a plain yes, False for a plain no, and None for any other text."""
    folded = normalized(undecorated(text)).casefold().replace("’", "'")
    words = " ".join(re.sub("[.,!。~]", " ", folded).split())
    if YES.fullmatch(words):
        return True if is_friendly(text) else None
    return False if NO.fullmatch(words) else None


def answer(job: InboxJob) -> bool:
    """Decide the person's card and return True, if the message is an answer to it."""
    if (is_yes := yes_or_no(job.item.text)) is None:
        return False
    with job.write() as tx:
        seen = _seen(tx, job)
        if not seen or _asked_something_else(tx, job, seen):
            return False
        if len(seen) > 1:
            job.say(tx, Notice(t("Several cards are waiting for you. Please use the buttons on the one you mean.")))
        else:
            _decide(tx, job, seen[0], is_yes)
        job.finish(tx)
    return True


def _decide(tx: Transaction, job: InboxJob, run: Run, is_yes: bool) -> None:
    try:
        if is_yes:
            decisions.approve(tx, CardRef.of(run), job.actor, job.item.sent_at)
        else:
            decisions.reject(tx, CardRef.of(run), job.actor)
    except Refusal as refusal:
        job.answer(tx, refusal.notice)
    if run.state is State.AWAIT_APPROVAL:
        job.say(tx, Notice(t("Confirmed. It now waits for approval.")))


def _seen(tx: Transaction, job: InboxJob) -> list[Run]:
    unconfirmed = select(Run).where(Run.state == State.AWAIT_CONFIRMATION, Run.requester == job.actor.id)
    return [
        run
        for run in tx.session.exec(unconfirmed).all()
        if any(_was_showing(job, run, card) for card in approvers.open_cards(tx, run))
    ]


def _was_showing(job: InboxJob, run: Run, card: Post) -> bool:
    here = inbox.conversation_of(job.actor.id, Address(card.channel, card.thread_ts)) == job.conversation.id
    was_revised_since = any(revision.at > job.item.sent_at for revision in revisions.of(run))
    up_to_date = run.version == 1 or (card.due_at is None and not was_revised_since)
    if not (here and up_to_date and card.ts and job.item.message):
        return False
    return float(card.ts) <= float(job.item.message["ts"])  # both by Slack's clock


def _asked_something_else(tx: Transaction, job: InboxJob, seen: list[Run]) -> bool:
    """Return whether Steward has asked another question since the newest card."""
    newest = max(seen, key=lambda run: run.moved_at)
    since = takewhile(
        lambda pair: pair[0].trace_id != newest.trace_id and pair[1].at >= newest.moved_at, signals.earlier(tx, job)
    )
    return any(exchange.asked for _, exchange in since)
