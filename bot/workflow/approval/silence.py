"""Whether a requester has been silent since they asked. Only then may a deadline answer for them.

It is worked out from the inbox whenever it matters, so a word counts once it is stored, even if no worker has read it.
"""

from datetime import datetime

from sqlmodel import col, select

from bot.config.terms import OnTimeout
from bot.locale.corrections import changes_mind
from bot.messaging import inbox
from bot.messaging.outbox import Address
from bot.policy.permission import PolicyDecision, Step
from bot.runtime.steward import Transaction
from bot.workflow import runs
from models.inbox import InboxItem
from models.runs import Run


def timeout_action(tx: Transaction, run: Run, policy: PolicyDecision, step: Step) -> OnTimeout:
    """Return what happens if nobody answers this step in time."""
    return policy.timeout_action(step, is_silent=not is_broken(tx, run, policy, step))


def is_broken(tx: Transaction, run: Run, policy: PolicyDecision, step: Step) -> bool:
    """Return whether the run would go ahead by timeout, had its requester not spoken since."""
    return policy.timeout_action(step) is OnTimeout.PROCEED and bool(_later_words(tx, run))


def has_changed_mind(tx: Transaction, run: Run) -> bool:
    """Return whether the requester has already gone back on what they wrote, while Steward was still reading it."""
    return any(not item.is_request or changes_mind(item.text) for item in _later_words(tx, run))


def waiting_in(tx: Transaction, user_id: str, conversation_id: str) -> list[Run]:
    """Return the person's waiting runs that were asked for or shown in this conversation, oldest first."""
    own = select(Run).where(col(Run.state).in_(runs.WAITING), Run.requester == user_id)
    return sorted((run for run in tx.session.exec(own) if conversation_id in _conversations(run)), key=heard_at)


def cards_outdated_by_a_word(tx: Transaction, user_id: str, place: Address) -> list[str]:
    """Return the ids of the runs whose cards may still say that they go ahead, though the person has spoken here."""
    waiting = waiting_in(tx, user_id, inbox.conversation_of(user_id, place))
    return [run.id for run in waiting if run.said_to_go_ahead or run.deadline is None]


def heard_at(run: Run) -> datetime:
    """Return when the requester last spoke for the run, by asking for it or by confirming it."""
    return run.heard_at or run.created_at


def _later_words(tx: Transaction, run: Run) -> list[InboxItem]:
    # By when they were sent, since Slack may deliver messages out of order.
    later = select(InboxItem).where(InboxItem.user_id == run.requester, col(InboxItem.sent_at) > heard_at(run))
    return [
        item
        for item in tx.session.exec(later)
        if item.message and _conversation_at(run, item.channel, item.thread_ts) in _conversations(run)
    ]


def _conversations(run: Run) -> set[str | None]:
    """Return where the run was asked for, and where its card is. Those differ for a private request in a channel."""
    return {run.conversation_id, _conversation_at(run, run.channel or run.requester, run.thread_ts)}


def _conversation_at(run: Run, channel: str, thread_ts: str | None) -> str:
    return inbox.conversation_of(run.requester, Address(channel, thread_ts))
