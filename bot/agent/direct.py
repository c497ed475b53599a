"""Answers with no model: a button's call, or a message that the router understands."""

from bot.agent import calls, confirmations, doubts, results, router
from bot.agent.errand import Errand
from bot.locale import Code, t
from bot.workflow import limits, requests
from bot.workflow.contract import Answer, ReadTool
from bot.workflow.notices import Call, Line, Notice
from bot.workflow.refusals import Refusal
from bot.workflow.steward import Transaction

NOTE_CHARACTERS = 1500


def route(errand: Errand) -> bool:
    """Whether the message was dealt with."""
    if confirmations.answer(errand):
        return True
    with errand.steward.read() as tx:
        # After a crash the same words may read differently, since the run that they started has changed things.
        started = requests.find(tx, _key(errand)) if errand.item.attempts > 1 else None
        understood = Call(started.tool) if started else router.understand(errand.context(tx), errand.item.text)
    return _follow(errand, understood)


def _follow(errand: Errand, understood: Call | Notice | None) -> bool:
    if isinstance(understood, Call):
        call(errand, understood)
    elif understood:
        with errand.write() as tx:
            _show(tx, errand, understood)
            _note(tx, errand, f"replied: {errand.models_reader(tx).read(understood.text)}")
            errand.finish(tx)
    return understood is not None


def call(errand: Errand, wanted: Call) -> None:
    errand.exchange.calls += 1
    outcome = calls.perform(errand, wanted, _key(errand))
    with errand.write() as tx:
        reader, tool = errand.models_reader(tx), tx.toolbox.tools.get(wanted.tool)
        if isinstance(outcome, Answer):
            _show(tx, errand, outcome.notice or Notice(Code(results.describe(outcome, reader))))
        elif isinstance(outcome, limits.OverLimit):
            if limits.is_news(tx, errand.actor.id, outcome, errand.item.trace_id):
                _show(tx, errand, outcome.notice)
        elif isinstance(outcome, Refusal):
            _show(tx, errand, outcome.notice)
        else:
            errand.point_to_answer(tx)  # the workflow posts the card or the receipt
        if tool and not tool.hidden:
            # In a note, someone else's text would reach the model without raising its signal.
            withheld = isinstance(tool, ReadTool) and tool.untrusted
            result = "(call it yourself to see it)" if withheld else results.describe(outcome, reader, NOTE_CHARACTERS)
            secrets = tool.secrets(wanted.arguments)
            told = {name: value for name, value in wanted.arguments.items() if name not in secrets}
            arguments = results.compact(told, reader, NOTE_CHARACTERS)
            _note(tx, errand, f"called {tool.name} {arguments}, and showed them the result: {result}")
        errand.finish(tx)


def explain_limits(errand: Errand) -> None:
    """For a message that needs a model, where there is none. A skill's fallback may yet answer it."""
    with errand.steward.read() as tx:
        understood = router.fall_back(errand.context(tx), errand.item.text) if tx.config.router else None
    if _follow(errand, understood):
        return
    examples = [Line(example) for skill in errand.steward.toolbox.skills.values() for example in skill.examples]
    if errand.steward.config.router:
        notice = Notice(t("No language model is set up, so I understand only simple requests. Try:"), lines=examples)
    else:
        notice = Notice(t("No language model is set up, so I can't read messages. Please tell an admin."))
    with errand.write() as tx:
        doubts.answer(tx, errand, notice, errand.say, with_lead_up=False)
        errand.finish(tx)


def decline_if_overspent(errand: Errand) -> bool:
    """Whether the day's money for the model is gone. A request with a signal still reaches a person."""
    with errand.steward.read() as tx:
        over = limits.overspent(tx, errand.actor.id)
    if over:
        with errand.write() as tx:
            if limits.is_news(tx, errand.actor.id, over, errand.item.trace_id):
                errand.say(tx, over.notice)
            doubts.unanswered(tx, errand)
            errand.finish(tx)
    return over is not None


def decline(errand: Errand, notice: Notice) -> None:
    with errand.write() as tx:
        errand.say(tx, notice)
        errand.finish(tx)


def _show(tx: Transaction, errand: Errand, notice: Notice) -> None:
    doubts.answer(tx, errand, notice, with_lead_up=False)
    errand.exchange.asked = bool(notice.buttons) or "?" in errand.models_reader(tx).read(notice.text)


def _key(errand: Errand) -> str:
    return f"inbox:{errand.item.trace_id}"


def _note(tx: Transaction, errand: Errand, deed: str) -> None:
    cause = "pressed a button" if errand.item.call else f"wrote “{errand.item.text[:NOTE_CHARACTERS]}”"
    errand.note(tx, f"The person {cause}. Without you, Steward {deed}")
