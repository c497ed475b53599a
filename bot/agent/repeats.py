"""Keeps the model from proposing again what was just rejected."""

import re
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from sqlalchemy import bindparam
from sqlmodel import col, select

from bot.agent.inbox_job import InboxJob
from bot.contract.notices import Button, Call, Notice
from bot.contract.tools import WriteTool
from bot.locale import t
from bot.policy.signals import sensitive_word
from bot.runtime.steward import Transaction
from bot.workflow import proposals, runs
from models.inbox import InboxItem
from models.runs import Run, State

ASK_AGAIN = "steward.ask_again"  # a button's call; it names the run, whose arguments may not fit on a button
REMEMBERED_FOR = timedelta(days=1)
AGAIN = re.compile(
    r"\b(again|anyway|after all|retry|resubmit)\b|再[試试來来一送提]|重[新試试]|[還还]是要|仍然|照[樣样]"
)
DOUBT = re.compile(r"\b(no|not|never|stop|forget|instead|other|dont|why)\b|n['’]t\b|不[要用是想]|[別别]|算了|[為为]什")
REJECTED = (
    select(Run)
    .filter_by(conversation_id=bindparam("conversation"), tool=bindparam("tool"), state=State.REJECTED)
    .where(col(Run.moved_at) > bindparam("since"), Run.key != bindparam("key"))
    .order_by(col(Run.moved_at).desc())
)


def rejected_before(tx: Transaction, job: InboxJob, tool: WriteTool[Any], call: Call, key: str) -> Run | None:
    """Return the rejected run that this call repeats, unless the person has since asked for it again."""
    which = {"conversation": job.conversation.id, "tool": tool.name, "since": tx.now - REMEMBERED_FOR, "key": key}
    rejected = tx.session.exec(REJECTED, params=which).all()
    if not rejected:
        return None
    try:
        proposal = proposals.propose(job.context(tx), tool, call.arguments, "")
    except Exception:
        return None  # the call itself will meet the same refusal or fault, and report it
    for run in rejected:
        same_arguments = runs.typed_arguments(run, tool) == proposal.arguments
        if same_arguments or runs.proposal_of(run).recommendation == proposal.recommendation:
            return None if _asks_again(tx, job, run, call.arguments.values()) else run
    return None


def offer(run: Run) -> Notice:
    """Return a notice with the button that asks for a rejected run again."""
    return Notice(
        t("This was rejected, so I haven't asked for it again."),
        small_print=[runs.proposal_of(run).recommendation],
        buttons=[Button(t("Ask again"), Call(ASK_AGAIN, {"run": run.id}))],
    )


def asked_again(tx: Transaction, job: InboxJob) -> Run | None:
    """Return the rejected run whose Ask again button this job is, if its own requester pressed it."""
    button = job.item.call
    run = tx.session.get(Run, button["arguments"]["run"]) if button and button["tool"] == ASK_AGAIN else None
    return run if run and run.requester == job.actor.id else None


def _asks_again(tx: Transaction, job: InboxJob, run: Run, values: Iterable[object]) -> bool:
    if job.item.trace_id == run.trace_id or job.exchange.at < run.moved_at:
        return False  # written before the rejection
    text = job.item.text.casefold().strip()
    asked = select(InboxItem.text).filter_by(conversation_id=job.conversation.id, trace_id=run.trace_id)
    if text and text == (tx.session.exec(asked).first() or "").casefold().strip():
        return True
    names = [value for value in values if isinstance(value, str) and len(value.strip()) > 1]
    return not DOUBT.search(text) and bool(AGAIN.search(text) or sensitive_word(text, names))
