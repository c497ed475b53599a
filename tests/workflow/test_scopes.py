"""On PostgreSQL, scoped writes run side by side. So what one may change is a short list, and this is it."""

import re
from collections import defaultdict
from contextlib import contextmanager

from bot.playground.sample import APPROVER, EMPLOYEE
from bot.testing.model import use
from tests.statements import statements_run
from tests.workflow.story import await_approval

CHANGE = re.compile(r"(?:UPDATE|DELETE FROM) (\w+)")


def test_a_scoped_write_changes_no_run_ticket_or_booking(office, monkeypatch):
    changed, write = defaultdict(set), office.steward.database.write

    @contextmanager
    def watched(scope):
        with statements_run() as statements, write(scope) as session:
            yield session
        if scope:
            kind = scope.partition(":")[0] if ":" in scope else "person" if scope.startswith("U") else scope
            changed[kind].update(change[1] for sql, _ in statements if (change := CHANGE.match(sql)))

    monkeypatch.setattr(office.steward.database, "write", watched)
    card = await_approval(office)
    office.advance(hours=5)
    office.press(APPROVER, card, "Approve")
    office.say(EMPLOYEE, "my lawyer asks which rooms there are", use("search_resources"), "These.")
    office.say(EMPLOYEE, "talk to a human")
    office.advance(hours=5)
    assert len(office.bookings()) == 1
    assert {kind: tables for kind, tables in changed.items() if tables} == {
        "person": {"people"},
        "conversation": {"inbox", "exchanges", "conversations", "notes"},
        "channel": {"outbox", "leases"},
    }
