"""What a briefing says: waiting decisions, and each skill's sections."""

import logging
from collections.abc import Iterator

from bot.locale import Day, Listing, Part, plural, t
from bot.workflow import cards, decisions
from bot.workflow.arguments import Arguments
from bot.workflow.context import Context
from bot.workflow.contract import Answer, ReadTool
from bot.workflow.notices import Button, Line, Notice, RunCommand
from bot.workflow.people import Actor
from bot.workflow.steward import Steward

DECISIONS = 5

log = logging.getLogger(__name__)


class ShowBriefing(ReadTool[Arguments]):
    """Show the person's briefing now."""

    name = "show_briefing"
    arguments = Arguments
    private = True
    hidden = True  # it holds other people's words

    def read(self, context: Context, arguments: Arguments) -> Answer:
        return Answer(None, gather(context.tx.steward, context.actor))


def gather(steward: Steward, person: Actor) -> Notice:
    """It may use the network, so it is not for use inside a write."""
    with steward.read() as tx:
        context = Context(tx, person)
        sections, today = list(_waiting(context)), Day(context.local_now.date())
    missing: list[Part] = []
    for skill in steward.toolbox.skills.values():
        try:
            with steward.read() as tx:  # one each, since a failed query spoils its transaction
                sections += skill.briefing(Context(tx, person)) if skill.briefing else ()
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
    if waiting := decisions.waiting_for(context.tx, context.actor):
        yield Notice(
            plural("{count} decision is waiting for you.", "{count} decisions are waiting for you.", len(waiting)),
            lines=[cards.summary(context.tx, run) for run in waiting[:DECISIONS]],
            buttons=[Button(t("Show all"), RunCommand("pending"))] if len(waiting) > DECISIONS else [],
        )


def _lines(section: Notice) -> Iterator[Line]:
    yield Line(t("*{heading}*", heading=section.title or section.text), section.buttons)
    if section.title:
        yield Line(section.text)
    yield from (Line(t("{name}: {value}", name=fact.label, value=fact.value)) for fact in section.facts)
    yield from section.lines
    yield from map(Line, section.warnings)
