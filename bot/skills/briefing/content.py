"""What a briefing says: waiting decisions, and each skill's sections."""

import logging
from collections.abc import Iterator

from bot.runtime.steward import Steward
from bot.sdk import (
    Actor,
    Answer,
    Arguments,
    Button,
    Context,
    Day,
    Line,
    Listing,
    Notice,
    Part,
    ReadTool,
    RunCommand,
    plural,
    t,
)
from bot.workflow.approval import decisions
from bot.workflow.context import TransactionContext, transaction_of
from bot.workflow.views import cards

DECISIONS = 5

log = logging.getLogger(__name__)


class ShowBriefing(ReadTool[Arguments]):
    """Show the person's briefing now."""

    name = "show_briefing"
    arguments = Arguments
    untrusted = False
    private = True
    hidden = True  # it holds other people's words

    def read(self, context: Context, arguments: Arguments) -> Answer:
        return Answer(None, gather(transaction_of(context).steward, context.actor))


def gather(steward: Steward, person: Actor) -> Notice:
    """It may use the network, so it is not for use inside a write."""
    with steward.read() as tx:
        context = TransactionContext(tx, person)
        sections, today = list(_waiting(context)), Day(context.local_now.date())
    missing: list[Part] = []
    for skill in steward.registry.skills.values():
        try:
            with steward.read() as tx:  # one each, since a failed query spoils its transaction
                sections += skill.briefing(TransactionContext(tx, person)) if skill.briefing else ()
        except Exception:
            log.exception("the skill %s could not give its part of a briefing", skill.name)
            missing.append(skill.name)
    is_empty = not (sections or missing)
    return Notice(
        t("Nothing is planned for {day}.", day=today) if is_empty else t("Here is your day, {day}.", day=today),
        title=t("Your briefing"),
        lines=[line for section in sections for line in _lines(section)],
        warnings=[t("This part is missing today: {skills}.", skills=Listing(missing))] if missing else [],
        small_print=[part for section in sections for part in section.small_print],
        buttons=[Button(t("Briefing settings"), RunCommand("briefing"))],
    )


def _waiting(context: Context) -> Iterator[Notice]:
    if waiting := decisions.waiting_for(transaction_of(context), context.actor):
        yield Notice(
            plural("{count} decision is waiting for you.", "{count} decisions are waiting for you.", len(waiting)),
            lines=[cards.summary(transaction_of(context), run) for run in waiting[:DECISIONS]],
            buttons=[Button(t("Show all"), RunCommand("pending"))] if len(waiting) > DECISIONS else [],
        )


def _lines(section: Notice) -> Iterator[Line]:
    yield Line(t("*{heading}*", heading=section.title or section.text), section.buttons)
    if section.title:
        yield Line(section.text)
    yield from (Line(t("{name}: {value}", name=fact.label, value=fact.value)) for fact in section.facts)
    yield from section.lines
    yield from map(Line, section.warnings)
