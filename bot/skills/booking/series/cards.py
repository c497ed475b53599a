"""What a series adds to the card of a booking."""

from bot.sdk import Part, Proposal, plural, t
from bot.skills.booking.plans import NewBooking, Plan
from bot.skills.booking.series import wording
from bot.skills.booking.slots import Slot


def as_series(proposal: Proposal[NewBooking], planned: Plan, when: Part) -> Proposal[NewBooking]:
    if planned.series is None:
        return proposal
    (rule, zone), wanted, name = planned.series, planned.wanted, planned.resource.name
    since, skipped = wanted.start.astimezone(zone).date(), planned.verdict.broken
    warnings = [t("Skipped: {dates}. {why}", dates=dates, why=why) for dates, why in wording.by_reason(skipped, zone)]
    if Slot(wanted.start, wanted.end) not in (wanted.slots[0], *skipped):
        warnings.append(t("The day given is not a day of this series, so it starts {when}.", when=when))
    question = t("Book {resource} as a series?", resource=name)
    if skipped:
        question = plural(
            "Book {resource}, and skip {count} date?",
            "Book {resource}, and skip {count} dates?",
            len(skipped),
            resource=name,
        )
    recommendation = plural(
        "Book {resource} for {when}",
        "Book {resource} {count} times, starting {when}",
        len(wanted.slots),
        resource=name,
        when=when,
    )
    changes = {
        "question": question,
        "recommendation": recommendation,
        "facts": [*proposal.facts, *wording.facts(rule, since, wanted.slots, zone)],
        "anomalies": [*warnings, *proposal.anomalies],
        "unasked": bool(skipped),  # nobody asked for a series with gaps
    }
    return proposal.model_copy(update=changes)
