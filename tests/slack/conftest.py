"""A small skill for these tests alone, since the Slack layer must work with any skill."""

from datetime import date
from decimal import Decimal
from typing import Literal

import pytest

from bot.config.terms import Effect
from bot.contract.arguments import Arguments, LocalTime
from bot.contract.forms import FormField
from bot.contract.notices import Call, Fact, Notice, OpenForm
from bot.contract.refusals import Refusal
from bot.contract.skill import Command, Skill
from bot.contract.tools import Answer, Proposal, ReadTool, Receipt, WriteTool
from bot.locale import t
from bot.messaging import outbox
from bot.messaging.outbox import Address
from bot.playground.sample import EMPLOYEE
from bot.runtime import people
from bot.workflow import requests


class Lunch(Arguments):
    dish: str
    at: LocalTime | None = None
    day: date | None = None
    portions: int = 1
    tip: Decimal | None = None
    size: Literal["small", "large"] = "small"
    spicy: bool = False
    guest: str | None = None
    table: str = "window"


class OrderLunch(WriteTool[Lunch]):
    """Order lunch."""

    name, arguments, scenario, effect = "order_lunch", Lunch, "lunch", Effect.REVERSIBLE

    def propose(self, context, arguments):
        if arguments.portions > 10:
            raise Refusal(t("That is too many portions."), field="portions")
        if arguments.dish == "nothing":
            raise Refusal(t("The kitchen is closed."))
        if arguments.dish == "fugu":
            raise Refusal(t("Not at that table."), field="table")
        return Proposal(
            arguments=arguments,
            question=t("Order {dish}?", dish=arguments.dish),
            recommendation=t("Order {dish}", dish=arguments.dish),
            impact=t("Nobody eats."),
            facts=[Fact(t("Portions"), arguments.portions)],
            scenario="banquet" if arguments.size == "large" else None,
        )

    def commit(self, context, proposal):
        return Receipt(text=t("Lunch is ordered."))

    def undo(self, context, receipt):
        """The kitchen has not begun."""

    def fields(self, context, values):
        usual = [field for field in super().fields(context, values) if field.name not in ("guest", "table")]
        return [*usual, FormField("guest", t("Guest"), "person", values.get("guest"), optional=True)]


class ShowMenu(ReadTool[Arguments]):
    """Show the menu."""

    name, arguments = "show_menu", Arguments

    def read(self, context, arguments):
        return Answer("soup", Notice(t("Soup today.")))


CANTEEN = Skill(
    "canteen",
    tools=[OrderLunch(), ShowMenu()],
    commands=[
        Command("lunch", lambda context, words: OpenForm("order_lunch", {"table": "corner"}), t("Order lunch.")),
        Command("echo", lambda context, words: Notice("|".join(words)), t("Say it back.")),
    ],
    home=lambda context: [Notice(t("Soup today."), title=t("Canteen"))],
)


class Canteen:
    def __init__(self, office):
        self.office = office
        self.open()

    def open(self):
        with self.office.paused():
            self.office.open(scenarios={"lunch": {"level": "L2"}, "banquet": {"approvers": "facilities"}})
            registry = self.office.steward.registry
            registry.skills[CANTEEN.name] = CANTEEN
            registry.tools |= {tool.name: tool for tool in CANTEEN.tools}
            registry.commands |= {command.name: command for command in CANTEEN.commands}

    def order(self, user=EMPLOYEE, **arguments):
        """Ask for lunch, and return the card, or None if it has not been delivered."""
        steward, before = self.office.steward, self.office.cards(user)
        origin = requests.Origin(self.office.workspace.new_id("key"), Address(user))
        requests.request(
            steward, people.admit(steward, user), Call("order_lunch", {"dish": "soup", **arguments}), origin
        )
        self.office.work()
        return next((card for card in self.office.cards(user) if card not in before), None)

    def banquet(self, **arguments):
        """Ask for a lunch that needs approval, confirm it, and return the approvers' card."""
        self.office.confirm(self.order(size="large", **arguments))
        return self.office.cards()[-1]


@pytest.fixture
def canteen(office):
    return Canteen(office)


@pytest.fixture
def send(office):
    """A function that queues notices for a place, lets the worker deliver what it can, and returns the posts there."""

    def send(place, *notices, thread_ts=None, background=False):
        with office.steward.write() as tx:
            for notice in notices:
                notice = notice if isinstance(notice, Notice) else Notice(notice)
                outbox.send(tx, Address(place, thread_ts), notice, background=background)
        office.work()
        return office.posts(place)

    return send
