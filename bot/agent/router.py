"""The router, which answers with no model: by the skills' exact phrases, or else by a guess."""

from collections.abc import Sequence

from bot.agent import answers, calls, confirmations, corrections, signals
from bot.agent.guess import follow_ups, reading
from bot.agent.inbox_job import InboxJob
from bot.contract.intents import Guess
from bot.contract.notices import MESSAGE_FORM, Button, Call, Line, Notice, Press
from bot.contract.refusals import Refusal
from bot.contract.skill import Phrase
from bot.contract.tools import Answer, ReadTool
from bot.locale import Code, t
from bot.locale.corrections import begins_by_taking_back, corrected_request, correction, takes_back
from bot.locale.decoration import readings
from bot.messaging import limits
from bot.runtime import groups
from bot.runtime.steward import Transaction
from bot.workflow import requests
from bot.workflow.context import TransactionContext
from models.runs import Run

NOTE_CHARACTERS = 1500
OPEN_TICKET = "open_ticket"  # a guess at this one offers the button, and opens nothing


def understand(context: TransactionContext, text: str) -> Call | Notice | None:
    """Return a call, a notice for the person, or None for a message that is left to the model. Store nothing."""
    phrases = [phrase for skill in context.tx.registry.skills.values() for phrase in skill.phrases]
    return _best(phrases, context, text) or reading.sure_read(context, text)


def fall_back(context: TransactionContext, text: str, *, has_model: bool = False) -> Guess | Call | Notice | None:
    """Return what can be made of a message that needs a model, where none can answer. Store nothing."""
    skills = context.tx.registry.skills.values()
    # A skill with no intents is unknown to the classifier, which would take its requests for the nearest other kind.
    # Its fallback may take anything, so it gets no message that can wait for a model.
    first = [skill.fallback for skill in skills if skill.fallback and not (skill.intents or has_model)]
    if understood := _best(first, context, text):
        return understood
    if intent := reading.intent_of(context, text):
        return reading.extract(context, intent, text)
    understood = _best([skill.fallback for skill in skills if skill.fallback and skill.intents], context, text)
    return Guess(understood.tool, understood.arguments) if isinstance(understood, Call) else understood


def _best(phrases: Sequence[Phrase], context: TransactionContext, message: str) -> Call | Notice | None:
    """Return the first call that a reading of the message gives, or else the first notice."""
    notice = None
    for text in readings(message):
        if isinstance(understood := _first(phrases, context, text), Call):
            return understood
        notice = notice or understood
    return notice


def _first(phrases: Sequence[Phrase], context: TransactionContext, text: str) -> Call | Notice | None:
    try:
        return next(filter(None, (phrase(context, text) for phrase in phrases)), None)
    except Refusal as refusal:
        return refusal.notice


def try_answer(job: InboxJob) -> bool:
    """Answer the message and return True, if the router understands it."""
    if confirmations.answer(job) or try_correction(job):
        return True
    with job.steward.read() as tx:
        if corrections.is_early(tx, job):
            return False
        understood = follow_ups.chosen(tx, job) or understand(job.context(tx), job.item.text)
    return _follow(job, understood)


def try_correction(job: InboxJob) -> bool:
    """Answer the message and return True, if it plainly takes back or corrects a request that is still waiting."""
    if takes_back(job.item.text):
        return corrections.take_back(job)
    if not (words := correction(job.item.text)):
        return False
    with job.steward.read() as tx:
        wanted, replaces = None, None
        if old := corrections.corrected_run(tx, job):
            if wanted := corrections.amended_call(tx, job, old, words):
                replaces = old.id
            elif isinstance(whole := understand(job.context(tx), corrected_request(job.item.text)), Call):
                wanted = whole  # a request in full, which replaces the old one as the model's call would
    if wanted:
        call(job, wanted, replaces)
    return wanted is not None


def try_resuming(job: InboxJob) -> bool:
    """Answer the message and return True, if the router or a guess had started its run before a crash.

    The same words may read differently now that they have their run, and the model would start a second one.
    """
    if not job.is_resumed:
        return False
    with job.steward.read() as tx:
        started = requests.find(tx, _key(job))
    if started:
        call(job, Call(started.tool))
    return started is not None


def _follow(job: InboxJob, understood: Guess | Call | Notice | None) -> bool:
    wants_a_person = False
    if isinstance(understood, Guess):
        job.is_guessed, wants_a_person = True, understood.tool == OPEN_TICKET
        understood = understood.question or Call(understood.tool, understood.arguments)
    if isinstance(understood, Call):
        call(job, understood)
    elif understood:
        with job.write() as tx:
            _show(tx, job, answers.offering_a_person(understood, [job.item]) if wants_a_person else understood)
            _note(tx, job, f"replied: {job.models_reader(tx).read(understood.text)}{_choices(tx, job, understood)}")
            job.finish(tx)
    return understood is not None


def call(job: InboxJob, wanted: Call, replaces: str | None = None) -> None:
    """Make a call that the router or a button chose, show its outcome, and leave a note of it for the model."""
    job.exchange.calls += 1
    outcome = calls.perform(job, wanted, _key(job), replaces=replaces)
    with job.write() as tx:
        reader, tool = job.models_reader(tx), tx.registry.tools.get(wanted.tool)
        if isinstance(outcome, Answer):
            _show(tx, job, outcome.notice or Notice(Code(calls.describe(outcome, reader))))
        elif isinstance(outcome, limits.OverLimit):
            if limits.record_refusal(tx, job.actor.id, outcome, job.item.trace_id):
                _show(tx, job, outcome.notice)
        elif isinstance(outcome, Refusal):
            _show(tx, job, outcome.notice)
            job.exchange.asked_back |= bool(outcome.buttons)  # it offers other ways to the same end
        else:
            job.point_to_answer(tx)  # the workflow posts the card or the receipt
        if tool and not tool.hidden:
            # In a note, someone else's text would reach the model without raising its signal.
            withheld = isinstance(tool, ReadTool) and tool.untrusted
            result = "(call it yourself to see it)" if withheld else calls.describe(outcome, reader, NOTE_CHARACTERS)
            if not withheld and isinstance(outcome, Answer | Refusal) and outcome.notice:
                result += _choices(tx, job, outcome.notice)
            is_others = isinstance(outcome, Run) and signals.has_read_untrusted(outcome)
            secrets = wanted.arguments if is_others else tool.secrets(wanted.arguments)
            told = {name: value for name, value in wanted.arguments.items() if name not in secrets}
            arguments = calls.compact(told, reader, NOTE_CHARACTERS)
            _note(tx, job, f"called {tool.name} {arguments}, and showed them the result: {result}")
        job.finish(tx)


def try_guess(job: InboxJob, *, has_model: bool = True) -> bool:
    """Answer a message that no model can take now, and return True, if there is a guess at it."""
    if not job.steward.config.router or job.item.call:
        return False
    if begins_by_taking_back(job.item.text) and corrections.take_back(job):
        return True
    with job.steward.read() as tx:
        if corrections.is_early(tx, job):
            return False
        understood = follow_ups.taken_up(tx, job) or fall_back(job.context(tx), job.item.text, has_model=has_model)
        if _is_left_to_a_form(tx, job, understood, has_model=has_model):
            button = Button(t("Open the form"), Press(MESSAGE_FORM, str(job.item.id)), "primary")
            understood = Notice(
                t("I can't read that message myself, but I have filled in a form from it."), buttons=[button]
            )
    return _follow(job, understood)


def _is_left_to_a_form(
    tx: Transaction, job: InboxJob, understood: Guess | Call | Notice | None, *, has_model: bool
) -> bool:
    """Return whether a forwarded message holds what the person's own words lack, and a skill has a form for it."""
    skill = tx.registry.message_skill
    if not (skill and job.item.forwarded):
        return False
    tools = [tool.name for tool in skill.tools if groups.rules(tx, tool.scenario).may_ask(job.actor.id)]
    if isinstance(understood, Guess):
        return understood.question is not None and understood.tool in tools
    return bool(tools) and understood is None and not (has_model and job.item.text)


def answer_with_no_model(job: InboxJob) -> None:
    """Answer a message that needs a model where there is none: by a guess, or else with examples."""
    if try_guess(job, has_model=False):
        return
    examples = [Line(example) for skill in job.steward.registry.skills.values() for example in skill.examples[:1]]
    if job.steward.config.router:
        notice = Notice(t("No language model is set up, so I understand only simple requests. Try:"), lines=examples)
    else:
        notice = Notice(t("No language model is set up, so I can't read messages. Please tell an admin."))
    with job.write() as tx:
        answers.send(tx, job, notice, job.say, with_lead_up=False, has_answer=False)
        job.finish(tx)


def decline_if_overspent(job: InboxJob) -> bool:
    """Answer by a guess or else decline, and return True, if the day's money for the model is spent."""
    with job.steward.read() as tx:
        over = limits.overspent(tx, job.actor.id)
    if over and not try_guess(job):
        with job.write() as tx:
            if limits.record_refusal(tx, job.actor.id, over, job.item.trace_id):
                job.say(tx, over.notice)
            answers.open_ticket_if_flagged(tx, job)
            job.finish(tx)
    return over is not None


def decline(job: InboxJob, notice: Notice) -> None:
    """Finish the job with a notice."""
    with job.write() as tx:
        job.say(tx, notice)
        job.finish(tx)


def _show(tx: Transaction, job: InboxJob, notice: Notice) -> None:
    answers.send(tx, job, notice, with_lead_up=False)
    job.exchange.asked = bool(notice.buttons) or "?" in job.models_reader(tx).read(notice.text)


def _choices(tx: Transaction, job: InboxJob, notice: Notice) -> str:
    """Return what the notice asked them to choose from, so that the model can take up their answer."""
    calls_offered = [vars(button.action) for button in follow_ups.choices(notice) if isinstance(button.action, Call)]
    if not (job.exchange.asked_back and calls_offered):
        return ""
    return f" It asked them to choose from: {calls.compact(calls_offered, job.models_reader(tx), NOTE_CHARACTERS)}"


def _key(job: InboxJob) -> str:
    return f"inbox:{job.item.trace_id}"


def _note(tx: Transaction, job: InboxJob, action: str) -> None:
    cause = "pressed a button" if job.item.call else f"wrote “{job.item.text[:NOTE_CHARACTERS]}”"
    job.note(tx, f"The person {cause}. Without you, Steward {action}")
