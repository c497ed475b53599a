"""Gathers what the model is told as a request begins: who asks, what waits for them, and what they can see."""

from sqlalchemy import bindparam, exists
from sqlmodel import col, select

from bot.agent.calls import WAITS_FOR
from bot.agent.images import Images
from bot.agent.inbox_job import InboxJob
from bot.agent.llm.model import Block
from bot.agent.names import Names
from bot.agent.quotes import Quotes
from bot.agent.signals import has_read_untrusted
from bot.agent.transcript import Transcript
from bot.handoff import actions
from bot.locale import Reader
from bot.runtime.steward import Transaction
from bot.workflow import runs
from bot.workflow.approval import decisions
from models.runs import Run, State
from models.tickets import Ticket

LANGUAGES = {"en": "English", "zh-Hant": "Traditional Chinese", "zh-Hans": "Simplified Chinese"}
MOST_OWN_REQUESTS = 5
LONGEST_REQUEST = 200
IS_OWN = (col(Run.requester) == bindparam("person")) & (
    (col(Run.state) == State.AWAIT_CONFIRMATION) | (col(Run.state) == State.AWAIT_APPROVAL)
)
# One statement, so that the usual request, for which nothing waits, needs no other.
ANY_WAITING = select(
    exists().where(IS_OWN),
    exists().where(col(Run.state) == State.AWAIT_APPROVAL, col(Run.requester) != bindparam("person")),
    exists().where(col(Ticket.resolved_at).is_(None)),
)


def gather(job: InboxJob, images: Images, words: str) -> tuple[list[str], list[Block]]:
    """Return Steward's own lines, and the quotes of other people's text. Don't call it inside a write."""
    item, names = job.item, Names(job.steward)
    mentioned, quotes = names.explain(words), Quotes(job, names, images)
    quotes.add_attached()
    if item.message and item.thread_ts not in (None, item.message["ts"]) and item.channel != item.user_id:
        with job.write(is_scoped=True) as tx:
            transcript = Transcript(tx, job)
            transcript.make_room(tx)  # first, since what it drops of the thread is new again
        quotes.add_thread(transcript, str(item.thread_ts), before=item.message["ts"])
    with job.steward.read() as tx:
        return [*_setting(job), *_waiting(tx, job), *mentioned, *quotes.remarks], quotes.blocks


def _setting(job: InboxJob) -> list[str]:
    actor = job.actor
    lines = [
        f"From: {actor.name} ({LANGUAGES[actor.language]})",
        f"Local time: {job.item.sent_at.astimezone(actor.zone):%A %Y-%m-%d %H:%M}, {actor.zone.key}",
    ]
    if job.answer_to.channel != actor.id:
        lines.append("This is a channel, where others read along.")
    return lines


def _waiting(tx: Transaction, job: InboxJob) -> list[str]:
    """Return what waits. Other people's requests are only counted, since they hold those people's words."""
    person = job.actor
    has_own, has_others, has_tickets = tx.execute(ANY_WAITING, person=person.id).one()
    lines = _own_requests(tx, job) if has_own else []
    if job.answer_to.channel != person.id:  # others would read the answer; `list_pending` moves it elsewhere
        return lines
    if has_others and (count := sum(run.requester != person.id for run in decisions.waiting_for(tx, person))):
        lines.append(f"Other people's requests that wait for their decision: {count}")
    if has_tickets and (count := len(actions.waiting_for(tx, person))):
        lines.append(f"Tickets that wait for them: {count}")
    return lines


def _own_requests(tx: Transaction, job: InboxJob) -> list[str]:
    """Return the person's waiting requests. In a channel, that is only those that were made in this thread."""
    newest_first = select(Run).where(IS_OWN).order_by(col(Run.created_at).desc())
    if job.answer_to.channel != job.actor.id:
        newest_first = newest_first.filter_by(conversation_id=job.conversation.id)
    own, reader = tx.session.exec(newest_first, params={"person": job.actor.id}).all(), job.models_reader(tx)
    lines = [
        f"Their request {run.id} waits for {WAITS_FOR[run.state]}: {_gist(run, reader)}"
        for run in own[:MOST_OWN_REQUESTS]
    ]
    return [*lines, "More of their requests wait."] if len(own) > len(lines) else lines


def _gist(run: Run, reader: Reader) -> str:
    """Return what the run proposes. Words that may be someone else's stay out, or they would pass for Steward's."""
    if has_read_untrusted(run):
        return f"a call of {run.tool}"
    return " ".join(reader.read(runs.proposal_of(run).recommendation).split())[:LONGEST_REQUEST]
