from datetime import timedelta

import pytest

from bot.playground.sample import EMPLOYEE
from bot.runtime import people
from bot.skills.booking.views import exports
from bot.testing.model import use
from bot.workflow import requests
from bot.workflow.context import TransactionContext


class Rooms:
    """Makes and lists the test office's bookings, with the model's part scripted."""

    def __init__(self, office):
        self.office = office

    def step(self, room="fuji", start="14:00", hours=1, days=1, title="Planning", **more):
        begins = self.office.at(start, days)
        ends = begins + timedelta(hours=hours)
        return use(
            "create_booking", resource_id=room, start=begins.isoformat(), end=ends.isoformat(), title=title, **more
        )

    def ask(self, user=EMPLOYEE, *what, **more):
        return self.office.ask(user, "sort out a place for us", self.step(*what, **more))

    def book(self, user=EMPLOYEE, *what, **more):
        """Ask for a booking, confirm it, and return the receipt."""
        [receipt] = self.office.confirm(self.ask(user, *what, **more)).having("run.undo")
        return receipt

    def look_up(self, user, tool, **arguments):
        steward = self.office.steward
        actor = people.refresh(steward, user)
        return requests.look_up(steward, actor, steward.registry.tool(tool), arguments, requests.Origin("test"))

    def with_context(self, function, user=EMPLOYEE):
        with self.office.steward.read() as tx:
            return function(TransactionContext(tx, people.actor(tx, user)))

    def rows(self):
        return self.with_context(lambda context: list(exports.booking_rows(context)))

    def active(self):
        rows = [row for row in self.rows() if row["status"] != "cancelled"]
        return [(row["resource_id"], f"{row['start']:%a %H:%M}-{row['end']:%H:%M}", row["status"]) for row in rows]


@pytest.fixture
def rooms(office):
    return Rooms(office)
