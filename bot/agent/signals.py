"""Gathers the signals of a request, which takes in earlier messages only while Steward asks back about it."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import takewhile

from sqlalchemy import bindparam
from sqlmodel import col, select

from bot.agent.budget import CONTINUE
from bot.agent.inbox_job import LINKS, InboxJob
from bot.config.schema import Signals
from bot.locale import Link
from bot.policy.signals import Signal, SignalKind
from bot.runtime.steward import Transaction
from bot.workflow import runs
from models.conversations import Exchange
from models.inbox import InboxItem
from models.runs import Run, State

History = list[tuple[InboxItem, Exchange]]

MOST_EARLIER = 10
LONGEST_PAUSE = timedelta(minutes=30)
LONGEST_PAUSE_AFTER_QUESTION = timedelta(days=1)
EARLIER = (
    select(InboxItem, Exchange)
    .join(Exchange)
    .where(Exchange.conversation_id == bindparam("conversation"), col(Exchange.item_id) < bindparam("before"))
    .order_by(col(Exchange.item_id).desc())
    .limit(MOST_EARLIER)
)


@dataclass(frozen=True)
class Background:
    """What a new run takes over from the conversation."""

    texts: list[str]  # the person's messages, in which each scenario looks for its own sensitive words
    signals: list[Signal]
    files: list[Link]
    forwarded: str


def background(tx: Transaction, job: InboxJob, *, read_untrusted: bool = False) -> Background:
    history = request_history(tx, job)
    signals = [signal for _, exchange in history for signal in raised_in(exchange, tx.config.signals)]
    unanswered = [*_unanswered(tx, history[:-1]), job.item]
    # A newer forward is another matter than one that was left open.
    unanswered = unanswered[max((place for place, item in enumerate(unanswered) if item.forwarded), default=0) :]
    if read_untrusted and tx.config.signals.untrusted_text:
        signals.append(Signal(SignalKind.UNTRUSTED))
    files = [link for item in unanswered for link in LINKS.validate_python(item.files)]
    return Background([item.text for item, _ in history if item.text], signals, files, unanswered[0].forwarded)


def background_of(run: Run) -> Background:
    """Return what a run takes over from an earlier one that it asks for again."""
    proposal = runs.proposal_of(run)
    return Background([], list(map(Signal.from_json, run.signals)), list(proposal.evidence), proposal.forwarded)


def has_read_untrusted(run: Run) -> bool:
    """Return whether the run's words may be someone else's, and so must not reach the model as Steward's own."""
    return any(signal["kind"] == SignalKind.UNTRUSTED for signal in run.signals)


def request_history(tx: Transaction, job: InboxJob) -> History:
    """Return the request and the items that led up to it, oldest first."""
    return [*reversed(_lead_up(tx, job)), (job.item, job.exchange)]


def raised_in(exchange: Exchange, limits: Signals) -> list[Signal]:
    """Return the signals that the work on one item raised."""
    signals = []
    if exchange.tool_failures >= limits.failures:
        signals.append(Signal(SignalKind.TOOL_FAILED, str(exchange.tool_failures)))
    if exchange.calls > limits.steps:
        signals.append(Signal(SignalKind.STEPS, str(exchange.calls)))
    if exchange.best_score is not None and exchange.best_score < limits.retrieval_score:
        signals.append(Signal(SignalKind.RETRIEVAL, f"{exchange.best_score:.2f}"))
    return signals


def earlier(tx: Transaction, job: InboxJob) -> History:
    """Return the conversation's last few items before this one, newest first. They are read once for a job."""
    if job.earlier is None:
        job.earlier = list(
            tx.session.exec(EARLIER, params={"conversation": job.conversation.id, "before": job.item.id})
        )
    return job.earlier


def has_moved_on(tx: Transaction, job: InboxJob, item_id: int) -> bool:
    """Return whether an earlier item is neither part of this request nor recent enough to be followed up on."""
    recent = [item.id for item, _ in earlier(tx, job) if job.item.sent_at - item.sent_at <= LONGEST_PAUSE]
    return item_id not in (*recent, *(item.id for item, _ in _lead_up(tx, job)))


def _unanswered(tx: Transaction, lead_up: History) -> list[InboxItem]:
    """Return the start of a request, before Steward had to ask back, if anything came with it."""
    if not any(item.files or item.attachments for item, _ in lead_up):
        return []
    traces = [item.trace_id for item, _ in lead_up]
    had_a_run = set(tx.session.exec(select(Run.trace_id).where(col(Run.trace_id).in_(traces))))
    return [item for item, _ in takewhile(lambda pair: pair[0].trace_id not in had_a_run, reversed(lead_up))][::-1]


def _lead_up(tx: Transaction, job: InboxJob) -> History:
    """Return the earlier items of the same request, newest first."""
    lead_up, later = [], job.item
    for item, exchange in earlier(tx, job):
        is_continued = later.call is not None and later.call["tool"] == CONTINUE
        if not (is_continued or _takes_up(tx, later, item, exchange)):
            break
        lead_up.append((item, exchange))
        later = item
    return lead_up


def _takes_up(tx: Transaction, later: InboxItem, item: InboxItem, exchange: Exchange) -> bool:
    """Return whether Steward left the item's request open, and the later item goes on with it."""
    pause, states = later.sent_at - item.sent_at, select(Run.state).filter_by(trace_id=item.trace_id)
    if exchange.asked_back or (exchange.asked and later.call is not None):  # a question, or buttons to choose from
        return pause <= LONGEST_PAUSE_AFTER_QUESTION and set(tx.session.exec(states)) != {State.SUCCEEDED}
    # A refusal, as of a room that is taken, which the model found no way around.
    return bool(exchange.failed_calls) and pause <= LONGEST_PAUSE and tx.session.exec(states).first() is None
