"""The sentences that tell a person why Steward is asking them."""

from bot.locale import Part, t
from bot.policy.permission import Hold
from bot.policy.signals import Signal, SignalKind

HOLDS: dict[Hold, Part] = {
    Hold.STOPPED: t("An admin has stopped Steward from acting on its own."),
    Hold.BREAKER: t("This kind of work has failed several times in a row."),
    Hold.LOSS_CAP: t("With all that was given before, this is more than Steward may give on its own."),
    Hold.DAILY_CAP: t("This would pass the limit on what Steward may give in a day."),
    Hold.CURRENCY: t("This is not in the currency that Steward's limits are set in."),
}


def explain_signal(signal: Signal, *, to_requester: bool) -> Part:
    """Return the sentence for a signal. Only the person who wrote a sensitive word is shown which word it was."""
    match signal.kind:
        case SignalKind.TOOL_FAILED:
            return t("A look-up failed while this was being worked on.")
        case SignalKind.STEPS:
            return t("This took unusually many steps ({count}).", count=signal.detail)
        case SignalKind.RETRIEVAL:
            return t("The handbook had no good match for this.")
        case SignalKind.WORDS if to_requester:
            return t("The request mentions “{word}”, which calls for a person.", word=signal.detail)
        case SignalKind.WORDS:
            return t("The request touches on a sensitive subject.")
        case SignalKind.AMOUNT:
            return t("The amount is over {limit}, so an approver must decide.", limit=signal.detail)
        case SignalKind.UNTRUSTED:
            return t("The assistant read text that someone else wrote before it proposed this.")
