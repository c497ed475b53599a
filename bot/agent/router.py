"""Understands ordinary requests with no model, by the skills' own phrases."""

from collections.abc import Iterable

from bot.agent import calls, confirmations, escalation
from bot.agent.inbox_job import InboxJob
from bot.contract.context import Context
from bot.contract.notices import Call, Line, Notice
from bot.contract.refusals import Refusal
from bot.contract.skill import Phrase
from bot.contract.tools import Answer, ReadTool
from bot.locale import Code, t
from bot.messaging import limits
from bot.runtime.steward import Transaction
from bot.workflow import requests
from bot.workflow.context import transaction_of


def understand(context: Context, text: str) -> Call | Notice | None:
    """A call, words for the person, or None for what is left to the model. Nothing is stored."""
    return _first(
        (phrase for skill in transaction_of(context).registry.skills.values() for phrase in skill.phrases),
        context,
        text,
    )


def fall_back(context: Context, text: str) -> Call | Notice | None:
    """The same, for a message that was left to a model where there is none."""
    return _first(
        (skill.fallback for skill in transaction_of(context).registry.skills.values() if skill.fallback), context, text
    )


def _first(phrases: Iterable[Phrase], context: Context, text: str) -> Call | Notice | None:
    try:
        return next(filter(None, (phrase(context, text.strip()) for phrase in phrases)), None)
    except Refusal as refusal:
        return refusal.notice


NOTE_CHARACTERS = 1500


def try_answer(job: InboxJob) -> bool:
    """Whether the message was dealt with."""
    if confirmations.answer(job):
        return True
    with job.steward.read() as tx:
        # After a crash the same words may read differently, since the run that they started has changed things.
        started = requests.find(tx, _key(job)) if job.item.attempts > 1 else None
        understood = Call(started.tool) if started else understand(job.context(tx), job.item.text)
    return _follow(job, understood)


def _follow(job: InboxJob, understood: Call | Notice | None) -> bool:
    if isinstance(understood, Call):
        call(job, understood)
    elif understood:
        with job.write() as tx:
            _show(tx, job, understood)
            _note(tx, job, f"replied: {job.models_reader(tx).read(understood.text)}")
            job.finish(tx)
    return understood is not None


def call(job: InboxJob, wanted: Call) -> None:
    job.exchange.calls += 1
    outcome = calls.perform(job, wanted, _key(job))
    with job.write() as tx:
        reader, tool = job.models_reader(tx), tx.registry.tools.get(wanted.tool)
        if isinstance(outcome, Answer):
            _show(tx, job, outcome.notice or Notice(Code(calls.describe(outcome, reader))))
        elif isinstance(outcome, limits.OverLimit):
            if limits.record_refusal(tx, job.actor.id, outcome, job.item.trace_id):
                _show(tx, job, outcome.notice)
        elif isinstance(outcome, Refusal):
            _show(tx, job, outcome.notice)
        else:
            job.point_to_answer(tx)  # the workflow posts the card or the receipt
        if tool and not tool.hidden:
            # In a note, someone else's text would reach the model without raising its signal.
            withheld = isinstance(tool, ReadTool) and tool.untrusted
            result = "(call it yourself to see it)" if withheld else calls.describe(outcome, reader, NOTE_CHARACTERS)
            secrets = tool.secrets(wanted.arguments)
            told = {name: value for name, value in wanted.arguments.items() if name not in secrets}
            arguments = calls.compact(told, reader, NOTE_CHARACTERS)
            _note(tx, job, f"called {tool.name} {arguments}, and showed them the result: {result}")
        job.finish(tx)


def explain_limits(job: InboxJob) -> None:
    """For a message that needs a model, where there is none. A skill's fallback may yet answer it."""
    with job.steward.read() as tx:
        understood = fall_back(job.context(tx), job.item.text) if tx.config.router else None
    if _follow(job, understood):
        return
    examples = [Line(example) for skill in job.steward.registry.skills.values() for example in skill.examples]
    if job.steward.config.router:
        notice = Notice(t("No language model is set up, so I understand only simple requests. Try:"), lines=examples)
    else:
        notice = Notice(t("No language model is set up, so I can't read messages. Please tell an admin."))
    with job.write() as tx:
        escalation.answer(tx, job, notice, job.say, with_lead_up=False)
        job.finish(tx)


def decline_if_overspent(job: InboxJob) -> bool:
    """Whether the day's money for the model is gone. A request with a signal still reaches a person."""
    with job.steward.read() as tx:
        over = limits.overspent(tx, job.actor.id)
    if over:
        with job.write() as tx:
            if limits.record_refusal(tx, job.actor.id, over, job.item.trace_id):
                job.say(tx, over.notice)
            escalation.unanswered(tx, job)
            job.finish(tx)
    return over is not None


def decline(job: InboxJob, notice: Notice) -> None:
    with job.write() as tx:
        job.say(tx, notice)
        job.finish(tx)


def _show(tx: Transaction, job: InboxJob, notice: Notice) -> None:
    escalation.answer(tx, job, notice, with_lead_up=False)
    job.exchange.asked = bool(notice.buttons) or "?" in job.models_reader(tx).read(notice.text)


def _key(job: InboxJob) -> str:
    return f"inbox:{job.item.trace_id}"


def _note(tx: Transaction, job: InboxJob, deed: str) -> None:
    cause = "pressed a button" if job.item.call else f"wrote “{job.item.text[:NOTE_CHARACTERS]}”"
    job.note(tx, f"The person {cause}. Without you, Steward {deed}")
