"""Steps that many tests share: asking for a room, reading what is stored, and simulating a crash."""

import threading
from contextlib import contextmanager, suppress
from datetime import timedelta
from unittest import mock

from sqlmodel import select

from bot.playground.sample import EMPLOYEE
from bot.runtime import leases
from bot.testing.model import use
from models.bookings import Booking
from models.db.database import Database
from models.leases import LeaseRow
from models.runs import Transition


def book(office, room="fuji", at="14:00", days=1, **more):
    """Return the model's call that books a room for an hour."""
    start = office.at(at, days)
    times = {"start": start.isoformat(), "end": (start + timedelta(hours=1)).isoformat()}
    return use("create_booking", resource_id=room, **times, **{"title": "Planning", "reason": "Asked for.", **more})


def ask_for(office, room="fuji", who=EMPLOYEE, **details):
    """Ask for a room, and return the requester's card."""
    return office.ask(who, "somewhere to sit and plan", book(office, room, **details))


def await_approval(office, who=EMPLOYEE, **details):
    """Ask for the Boardroom and confirm it. Return the approvers' card."""
    card = ask_for(office, "boardroom", who, **details)
    before = office.cards()
    office.confirm(card)
    return next(card for card in office.cards() if card not in before)


def bookings(office, status="confirmed"):
    with office.steward.read() as tx:
        rows = tx.session.exec(select(Booking).where(Booking.status == status))
        return sorted((row.resource_id, row.start, row.user_id) for row in rows)


def states(office):
    return [run.state for run in office.runs()]


def state_history(office, run):
    with office.steward.read() as tx:
        return list(tx.session.exec(select(Transition.state).filter_by(run_id=run.id).order_by(Transition.id)))


class Crash(BaseException):
    """Stands for the death of the process: nothing in Steward catches it."""


@contextmanager
def crashing_after(commits):
    """Let this thread commit that many writes, and crash it just before the next one commits."""
    left, thread, write = iter(range(commits)), threading.get_ident(), Database.write

    @contextmanager
    def write_or_crash(database, scope=None):
        with write(database, scope) as session:
            yield session
            if threading.get_ident() == thread and next(left, None) is None:
                raise Crash

    with mock.patch.object(Database, "write", write_or_crash), suppress(Crash):
        yield


def age_leases(office, by=leases.LENGTH):
    """Make every lease older, by default until it expires. On PostgreSQL, leases ignore the office's clock."""
    with office.steward.write() as tx:
        for lease in tx.session.exec(select(LeaseRow)):
            lease.expires_at -= by
