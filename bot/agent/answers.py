"""How a request to the model ends."""

from dataclasses import replace

from bot.agent import budget, doubts, guards, setbacks
from bot.agent.errand import Errand
from bot.agent.transcript import Transcript
from bot.locale import t
from bot.workflow.notices import Line, Notice
from bot.workflow.steward import Transaction


def conclude(tx: Transaction, errand: Errand, transcript: Transcript, text: str) -> None:
    """The one way out for the model's words. If the errand is left unfinished, the loop takes another turn."""
    if text:
        if (notice := guards.review(tx, errand, transcript, text)) is None:
            return
        doubts.answer(tx, errand, replace(notice, lines=errand.ways_on))
    elif errand.ways_on:
        first, *others = errand.ways_on
        doubts.answer(tx, errand, Notice(first.text, lines=[Line("", first.buttons), *others]))
    elif budget.deeds(tx, errand):
        errand.point_to_answer(tx)  # a card or a receipt says it all
    else:
        notice = Notice(t("I have no answer to that. Please try putting it another way."))
        doubts.answer(tx, errand, notice, errand.say)
    errand.exchange.asked = "?" in text or "？" in text
    errand.finish(tx)


def stop_at_budget(tx: Transaction, errand: Errand) -> None:
    doubts.answer(tx, errand, budget.stop(tx, errand), errand.say)
    errand.exchange.asked = True
    errand.finish(tx)


def break_off(tx: Transaction, errand: Errand, transcript: Transcript, stop_reason: str) -> None:
    """For a reply that did not end as it should. Nothing in it is run, shown or kept."""
    match stop_reason:
        case "max_tokens":
            words = t("My reply grew too long and was cut off, so I stopped. Please ask for less at a time.")
        case "refusal":
            words = t("The language model declined to help with this.")
        case "model_context_window_exceeded":
            words = t("Our conversation grew too long for me, so I'm starting afresh. Please ask again.")
        case _:
            words = t("The language model's reply was unusable, so I stopped. Please ask again.")
    if stop_reason in ("refusal", "model_context_window_exceeded"):
        transcript.forget(tx)  # or every later message would meet the same end
    setbacks.abandon(tx, errand, words)
