"""Applies "cancel that" or "actually make it 3pm" to the person's last request, where it can mean only that one."""

from itertools import takewhile

from sqlmodel import col, select

from bot.agent import signals
from bot.agent.inbox_job import InboxJob
from bot.contract.notices import Call, Notice
from bot.contract.tools import WriteTool
from bot.locale import Listing, t
from bot.locale.corrections import changes_mind, correction, replaces_request
from bot.runtime.steward import Transaction
from bot.workflow import runs
from bot.workflow.approval import decisions, silence
from models.runs import Run


def withdraw(job: InboxJob) -> bool:
    """Withdraw the last request, answer the message and return True, if that request is still waiting."""
    with job.write() as tx:
        if not (waiting := _last_request(tx, job)):
            return False
        for run in waiting:
            decisions.withdraw(tx, run.id, job.actor)
        names = Listing([runs.proposal_of(run).recommendation for run in waiting])
        is_shown_here = all(run.channel == job.place.channel for run in waiting)
        job.say(tx, Notice(t("Withdrawn: {request}", request=names) if is_shown_here else t("That is withdrawn.")))
        job.finish(tx)
    return True


def corrected_run(tx: Transaction, job: InboxJob) -> Run | None:
    """Return the run that a correction would be about: the last request's, if that has just one waiting."""
    waiting = _last_request(tx, job)
    return waiting[0] if len(waiting) == 1 else None


def replaced_by(tx: Transaction, job: InboxJob, call: Call) -> str | None:
    """Return the id of the run that the message means this call to replace, as "book Etna instead" does."""
    run = corrected_run(tx, job) if replaces_request(job.item.text) else None
    return run.id if run and run.tool == call.tool else None


def amended_call(tx: Transaction, job: InboxJob, run: Run, words: str) -> Call | None:
    """Return the run's call as these words correct it, if its tool understands them."""
    tool = tx.registry.tools.get(run.tool)
    if not isinstance(tool, WriteTool) or (arguments := runs.typed_arguments(run, tool)) is None:
        return None
    amended = tool.amend(job.context(tx), arguments, words)
    return None if amended is None else Call(run.tool, amended)


def is_early(tx: Transaction, job: InboxJob) -> bool:
    """Return whether the message goes back on an earlier one that is still waiting for the model."""
    return changes_mind(job.item.text) and any(item.due_at for item, _ in signals.earlier(tx, job))


def _last_request(tx: Transaction, job: InboxJob) -> list[Run]:
    """Return the waiting runs of the person's last request, unless the conversation has moved on from it."""
    waiting = silence.waiting_in(tx, job.actor.id, job.conversation.id)
    if not (waiting := [run for run in waiting if silence.heard_at(run) < job.item.sent_at]):
        return []
    newest = waiting[-1]
    since = list(takewhile(lambda pair: pair[0].sent_at > silence.heard_at(newest), signals.earlier(tx, job)))
    # A correction that was refused, as for a time that is taken, is still about this request.
    since = [(item, exchange) for item, exchange in since if item.due_at or not correction(item.text)]
    later_run = select(Run.id).where(col(Run.trace_id).in_([item.trace_id for item, _ in since]))
    if any(item.due_at or exchange.asked for item, exchange in since) or tx.session.exec(later_run).first():
        return []
    if since and job.item.sent_at - silence.heard_at(newest) > signals.LONGEST_PAUSE:
        return []
    return [run for run in waiting if run.trace_id == newest.trace_id]
