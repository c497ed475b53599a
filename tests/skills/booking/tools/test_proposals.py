"""What every booking tool's proposal keeps to."""

import pytest

from bot.playground.sample import ADMIN, COLLEAGUE, EMPLOYEE
from bot.testing.model import use
from bot.workflow import proposals, runs

SHOWN = {"question", "recommendation", "facts", "anomalies", "approvers"}


def assert_stable(office):
    """Check that the newest run still waits, and that its tool would draw the same card now."""
    run = office.runs()[-1]
    assert run.state in runs.WAITING
    with office.steward.write() as tx:
        tool, stored = tx.registry.write_tool(run.tool), runs.proposal_of(run)
        fresh = proposals.propose(runs.context_of(tx, run), tool, stored.arguments, "")
    assert fresh.model_dump(mode="json", include=SHOWN) == stored.model_dump(mode="json", include=SHOWN)


def times(office, start="14:00", end="15:00"):
    return {"start": office.at(start).isoformat(), "end": office.at(end).isoformat()}


def change(office, tool="move_booking", **more):
    return office.ask(EMPLOYEE, "see to it", use(tool, booking_id=office.bookings()[0].id, **more))


def test_each_tool_asks_what_it_recommends_names_the_room_once_and_proposes_the_same_again(office, rooms):
    office.open(booking={"check_in": "15m"}, scenarios={"waitlist": {"level": "L2"}, "check-in": {"level": "L2"}})
    rooms.book(start="09:00", days=0)
    rooms.book(COLLEAGUE)
    office.confirm(office.ask(ADMIN, "close Fuji on Friday"))
    this = {"booking_id": office.bookings()[0].id}
    calls = {
        "create_booking": {"resource_id": "fuji", "title": "Review", **times(office, "16:00", "17:00")},
        "join_waitlist": {"resource_id": "fuji", "title": "Review", **times(office)},
        "move_booking": this | {"extend_minutes": 30},
        "cancel_booking": this,
        "end_booking": this,
        "check_in": this,
        "close_resource": {"resource_id": "fuji", **times(office)},
        "reopen_resource": {"resource_id": "fuji"},
    }

    def check(context, name):
        tool = office.steward.registry.write_tool(name)
        first = proposals.propose(context, tool, calls[name], "")
        assert context.render(first.question) == f"{context.render(first.recommendation)}?"
        assert " ".join(map(context.render, [first.question, *(one.value for one in first.facts)])).count("Fuji") == 1
        assert proposals.propose(context, tool, first.arguments.model_dump(mode="json"), "") == first

    for name in calls:
        rooms.with_context(lambda context, name=name: check(context, name), ADMIN if "resource" in name else EMPLOYEE)


def test_a_default_title_is_no_fact(office, rooms):
    assert "Title" not in office.ask(EMPLOYEE, "book Fuji tomorrow 2-3pm").words
    assert "Planning" in rooms.ask(COLLEAGUE, "etna").words


def test_a_held_series_is_proposed_the_same_as_days_pass(office, rooms):
    office.open(booking={"ahead": "30d", "quota": 40, "buffer": "10m"}, decisions={"timeout": "7d"})
    office.confirm(rooms.ask(COLLEAGUE, "boardroom", days=6))
    office.confirm(rooms.ask(EMPLOYEE, "boardroom", days=5, repeat="FREQ=DAILY"))
    office.advance(days=3)
    assert_stable(office)


def test_a_series_outlives_a_first_day_that_is_not_one_of_its_own(office, rooms):
    office.confirm(rooms.ask(EMPLOYEE, "boardroom", repeat="FREQ=WEEKLY;BYDAY=FR;COUNT=2"))
    office.advance(days=2)
    assert_stable(office)


def test_a_booking_from_now_can_be_confirmed_for_as_long_as_its_card_says(office, rooms):
    rooms.ask(start="09:00", days=0)
    office.advance(minutes=13)
    assert_stable(office)


def test_a_change_of_room_under_way_keeps_the_minute_on_its_card(office, rooms):
    rooms.book(start="09:00", days=0)
    office.advance(minutes=20)
    office.confirm(change(office, resource_id="boardroom"))
    office.advance(minutes=5)
    assert_stable(office)


def test_an_offer_is_proposed_the_same_once_it_is_with_approvers(office, rooms):
    card = rooms.ask(EMPLOYEE, "boardroom")
    office.confirm(card)
    office.say(COLLEAGUE, "in line", use("join_waitlist", resource_id="boardroom", title="Review", **times(office)))
    office.press(EMPLOYEE, card, "Withdraw")
    office.sweep()
    assert_stable(office)
    office.confirm(office.cards(COLLEAGUE)[0])
    office.advance(minutes=30)
    assert_stable(office)


@pytest.mark.parametrize(
    ("repeat", "booked"), [("FREQ=DAILY;COUNT=10", 10), ("FREQ=DAILY;COUNT=11", 0), ("FREQ=MONTHLY;INTERVAL=6", 0)]
)
def test_silence_books_no_endless_or_long_series(office, rooms, repeat, booked):
    rooms.ask(repeat=repeat)
    office.advance(hours=3)
    assert len(office.bookings()) == booked


def widened_by(office, rooms, edits):
    """Return the names of the edits that widen the newest run."""
    run = office.runs()[-1]
    tool, stored = office.steward.registry.write_tool(run.tool), run.proposal["arguments"]

    def widens(context, edit):
        return tool.widens(
            proposals.propose(context, tool, stored | edit, "").arguments, runs.typed_arguments(run, tool)
        )

    return rooms.with_context(lambda context: {name for name in edits if widens(context, edits[name])}, run.requester)


def test_more_time_more_dates_or_another_owner_widen_a_booking(office, rooms):
    rooms.ask(ADMIN, repeat="FREQ=WEEKLY;COUNT=3")
    edits = {
        "later": times(office, "16:00", "17:00"),
        "shorter": times(office, end="14:30"),
        "fewer": {"repeat": "FREQ=WEEKLY;COUNT=2"},
        "once": {"repeat": "once"},
        "longer": times(office, end="16:00"),
        "more": {"repeat": "FREQ=WEEKLY"},
        "other days": {"repeat": "FREQ=DAILY;COUNT=3"},
        "owner": {"owner": COLLEAGUE},
    }
    assert widened_by(office, rooms, edits) == {"longer", "more", "other days", "owner"}


def test_more_time_or_more_of_its_series_widen_a_move(office, rooms):
    rooms.book(repeat="FREQ=WEEKLY;COUNT=3")
    change(office, **times(office, "16:00", "17:00"))
    edits = {
        "earlier": times(office, "10:00", "11:00"),
        "longer": times(office, "16:00", "18:00"),
        "all": {"which": "all"},
    }
    assert widened_by(office, rooms, edits) == {"longer", "all"}


def test_any_other_time_widens_a_closure(office, rooms):
    office.ask(ADMIN, "close Fuji tomorrow 2-4pm")
    edits = {"shorter": times(office), "later": times(office, "15:00", "17:00")}
    assert widened_by(office, rooms, edits) == {"later"}
