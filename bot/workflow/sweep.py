"""The sweep, which is beat's one task."""

from sqlmodel import col, select

from bot.messaging import inbox, retention
from bot.runtime.steward import Job, Steward
from bot.workflow import memberships
from bot.workflow.approval import rechecks
from bot.workflow.context import stewards_context
from bot.workflow.runs import UNDER_WAY
from models.inbox import InboxItem
from models.outbox import Post
from models.runs import Run
from models.tickets import Ticket


def sweep(steward: Steward) -> None:
    """Wake a worker for all that is due, including work whose wake-up was lost or whose worker died."""
    with steward.read() as tx:
        due = {
            Job.EXECUTE: select(Run.id).where(col(Run.due_at) <= tx.now, col(Run.state).in_(UNDER_WAY)),
            Job.CONVERSE: select(InboxItem.conversation_id).where(col(InboxItem.due_at) <= tx.now),
            Job.DELIVER: select(Post.channel).where(col(Post.due_at) <= tx.now),
        }
        # Not DISTINCT, for which SQLite prefers an index on the key and reads the whole table.
        work = {job: dict.fromkeys(tx.session.exec(keys)) for job, keys in due.items()}
        overdue_ticket = tx.session.exec(select(Ticket.id).where(col(Ticket.due_at) <= tx.now).limit(1)).first()
        has_old_facts, has_deferred = bool(rechecks.due(tx)), inbox.has_deferred(tx)
        has_old_members = bool(memberships.due(tx))
    if has_old_members:
        steward.wake(Job.LIST_MEMBERS, "")
    if has_deferred:
        steward.wake(Job.HANDLE_DEFERRED, "")
    steward.wake(Job.HANDLE_OVERDUE, "")
    if has_old_facts:
        steward.wake(Job.RECHECK, "")
    if overdue_ticket:
        steward.wake(Job.ESCALATE_TICKETS, "")
    for job, keys in work.items():
        for key in keys:
            steward.wake(inbox.job_for(key) if job is Job.CONVERSE else job, key)
    for skill in steward.registry.skills.values():
        if skill.due:
            steward.wake(Job.RUN_SCHEDULED, skill.name)
    retention.clear_expired(steward)


def run_scheduled(steward: Steward, name: str) -> None:
    """Run a skill's scheduled work."""
    if (skill := steward.registry.skills.get(name)) and skill.due:
        with steward.read() as tx:
            skill.due(stewards_context(tx))
