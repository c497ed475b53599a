"""What one request may spend, and what happens at the limit."""

from dataclasses import asdict
from datetime import timedelta

from sqlmodel import col, select

from bot.agent.inbox_job import InboxJob
from bot.agent.llm import prices
from bot.agent.llm.model import Usage
from bot.config.schema import Budget
from bot.contract.notices import Button, Call, Line, Notice
from bot.locale import Part, plural, t
from bot.messaging import outbox
from bot.messaging.limits import MILLION
from bot.runtime.delays import cooldown_end, restart_cooldown
from bot.runtime.steward import Transaction
from bot.workflow import outcomes, runs
from models.conversations import Exchange, Message, ModelCall
from models.runs import Run

CONTINUE = "steward.continue"  # a button's call; no tool can have a dot in its name
TURNS_TO_WRAP_UP = 2
ACCOUNT_LIMIT = "model_account_limit"  # a cooldown's key
REPORT_AGAIN_AFTER = timedelta(days=31)  # such limits are monthly


def charge(job: InboxJob, usage: Usage, seconds: float) -> None:
    """Count a model call against the request. It is stored with the job's next write."""
    config = job.steward.config
    cost = prices.microdollars(usage, config)
    call = {"trace_id": job.item.trace_id, "user_id": job.actor.id, "model": config.model, "at": job.steward.clock()}
    used = asdict(usage) | {"microdollars": cost, "milliseconds": round(seconds * 1000)}
    job.unsaved.append((ModelCall, call | used))
    job.exchange.turns += 1
    job.exchange.microdollars += cost


def report_account_limit(tx: Transaction, explanation: str) -> None:
    """Tell the admins that the account is at its limit, unless they know, and the model has taken no call since."""
    if until := cooldown_end(tx, ACCOUNT_LIMIT):
        last = tx.session.exec(select(ModelCall).order_by(col(ModelCall.id).desc()).limit(1)).first()
        if not last or last.at - timedelta(milliseconds=last.milliseconds) <= until - REPORT_AGAIN_AFTER:
            return
    restart_cooldown(tx, ACCOUNT_LIMIT, tx.now + REPORT_AGAIN_AFTER)
    words = t(
        "The language model's account has reached a billing or usage limit. Until someone adds credit or raises the "
        "limit, I answer only what needs no model. There is no need to restart Steward. The service said:"
    )
    outbox.tell_admins(tx, Notice(words, lines=[Line(explanation)]))


def is_spent(exchange: Exchange, budget: Budget) -> bool:
    """Return whether the request must stop. After the last tool call that is allowed, the model may still answer."""
    return (
        exchange.turns >= budget.turns
        or exchange.calls > budget.tool_calls
        or exchange.microdollars >= budget.cost_usd * MILLION
    )


def wrap_up_notice(exchange: Exchange, budget: Budget) -> list[str]:
    """Return a reminder for the model, once, when about two turns are left by any of the three limits."""
    two_more_turns = TURNS_TO_WRAP_UP * exchange.microdollars // max(exchange.turns, 1)
    is_near = (
        budget.turns - exchange.turns <= TURNS_TO_WRAP_UP
        or exchange.calls >= budget.tool_calls
        or exchange.microdollars + two_more_turns >= budget.cost_usd * MILLION
    )
    if exchange.told_to_wrap_up or not is_near:
        return []
    exchange.told_to_wrap_up = True
    return ["This request has two turns left at most. Wrap up: say what you have found, and what is still open."]


def stop(tx: Transaction, job: InboxJob) -> Notice:
    """Return a notice of what was done so far, with a Continue button."""
    text = plural(
        "I've reached the limit for one request, after {count} step. Press Continue and I'll go on.",
        "I've reached the limit for one request, after {count} steps. Press Continue and I'll go on.",
        min(job.exchange.calls, tx.config.budget.tool_calls),
    )
    lines = started_runs(tx, job) or [Line(t("So far I have only looked things up. Nothing has changed."))]
    if job.answer_to != job.place:  # the button must stay in the thread, to reach this conversation
        outbox.send(tx, job.answer_to, Notice(t("This is how far I got."), lines=lines))
        lines = [Line(t("What I did so far is in your direct messages."))]
    button = Button(t("Continue"), Call(CONTINUE, {"item": job.item.id}), "primary")
    return Notice(text, lines=lines, buttons=[button])


def can_continue(tx: Transaction, job: InboxJob, call: Call) -> bool:
    """Return whether the button belongs to the transcript's last request, so that a second press does nothing."""
    newest = select(Message.item_id).filter_by(conversation_id=job.conversation.id).order_by(col(Message.id).desc())
    last = tx.session.exec(newest.limit(1)).first()
    return last is not None and last == call.arguments.get("item")


def started_runs(tx: Transaction, job: InboxJob) -> list[Line]:
    """Return a line for each run that the request started, with its state."""
    started = select(Run).where(Run.trace_id == job.item.trace_id).order_by(col(Run.created_at), col(Run.key))
    return [
        Line(t("{proposal}: {status}", proposal=runs.proposal_of(run).recommendation, status=_status(run)))
        for run in tx.session.exec(started).all()
    ]


def _status(run: Run) -> Part:
    return t("Waiting for a decision.") if run.state in runs.WAITING else outcomes.status(run)
