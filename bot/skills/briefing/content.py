"""Builds a briefing from the waiting decisions and each skill's sections."""

import logging
from collections.abc import Iterator

from bot.runtime.steward import Steward, Transaction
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

MAX_DECISIONS = 5

log = logging.getLogger(__name__)


class ShowBriefing(ReadTool[Arguments]):
    """Show the person's briefing now."""

    name = "show_briefing"
    arguments = Arguments
    untrusted = False
    private = True
    hidden = True  # the briefing holds other people's words

    def read(self, context: Context, arguments: Arguments) -> Answer:
        return Answer(None, build_briefing(transaction_of(context).steward, context.actor))


def build_briefing(steward: Steward, person: Actor) -> Notice:
    """Return the briefing, naming any skill that failed. It may use the network, so call it outside a write."""
    with steward.read() as tx:
        sections, today = list(_waiting_decisions(tx, person)), Day(tx.now.astimezone(person.zone).date())
    missing: list[Part] = []
    for skill in steward.registry.skills.values():
        try:
            with steward.read() as tx:  # one for each skill, since a failed query aborts its transaction
                sections += skill.briefing(TransactionContext(tx, person)) if skill.briefing else ()
        except Exception:
            log.exception("the skill %s could not give its part of a briefing", skill.name)
            missing.append(skill.name)
    is_empty = not (sections or missing)
    return Notice(
        t("Nothing is planned for {day}.", day=today) if is_empty else t("Here is your day, {day}.", day=today),
        title=t("Your briefing"),
        lines=[line for section in sections for line in _as_lines(section)],
        warnings=[t("This part is missing today: {skills}.", skills=Listing(missing))] if missing else [],
        small_print=[part for section in sections for part in section.small_print],
        buttons=[Button(t("Briefing settings"), RunCommand("briefing"))],
    )


def _waiting_decisions(tx: Transaction, person: Actor) -> Iterator[Notice]:
    if waiting := decisions.waiting_for(tx, person):
        yield Notice(
            plural("{count} decision is waiting for you.", "{count} decisions are waiting for you.", len(waiting)),
            lines=[cards.summary(tx, run) for run in waiting[:MAX_DECISIONS]],
            buttons=[Button(t("Show all"), RunCommand("pending"))] if len(waiting) > MAX_DECISIONS else [],
        )


def _as_lines(section: Notice) -> Iterator[Line]:
    yield Line(t("*{heading}*", heading=section.title or section.text), section.buttons)
    if section.title:
        yield Line(section.text)
    yield from (Line(t("{name}: {value}", name=fact.label, value=fact.value)) for fact in section.facts)
    yield from section.lines
    yield from map(Line, section.warnings)
