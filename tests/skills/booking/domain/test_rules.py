from datetime import UTC, date, timedelta

import pytest

from bot.playground.sample import APPROVER, COLLEAGUE, EMPLOYEE, FACILITIES, LEAD
from bot.skills.booking.domain import resources
from bot.skills.booking.domain.rules import RuleChecker
from bot.skills.booking.domain.schedule import Schedule
from bot.skills.booking.domain.slots import Slot
from bot.skills.booking.settings import rules_for
from bot.testing.model import use

FUJI = {"id": "fuji", "name": "Fuji", "capacity": 6}
ETNA = {"id": "etna", "name": "Etna", "capacity": 4}
# Each is broken by Fuji tomorrow from 14:00 to 16:00, for someone who has it from 12:00 to 13:50.
RULES = [
    ("hours", "Mon-Fri 9:00-15:00", "opening hours of Fuji"),
    ("closed", {"from": "2030-01-08 15:00", "to": "2030-01-08 17:00", "reason": "Painting"}, "(Painting)"),
    ("longest", "110m", "longest booking of Fuji"),
    ("notice", "2d", "needs notice"),
    ("ahead", "1d", "at most 1 day ahead"),
    ("buffer", "15m", "buffer"),
    ("quota", 1, "1 booking ahead"),
    ("quota", "3h", "3 hours a week"),
    ("who", ["leads"], "Who may book Fuji"),
]


def check(rooms, *starts, room="fuji", hours=1, days=1, owner=EMPLOYEE, ignoring=()):
    slots = [Slot.lasting(rooms.office.at(start, days), timedelta(hours=hours)) for start in starts]
    return rooms.with_context(
        lambda c: RuleChecker(Schedule(c, resources.find(c, room), slots, ignoring), owner).check()
    )


def test_every_rule_refuses_by_name_at_proposal_and_at_commit(office, rooms):
    rooms.book(EMPLOYEE, "fuji", "12:00", 110 / 60)
    for key, value, named in RULES:
        office.open(booking=None)
        card = rooms.ask(EMPLOYEE, "fuji", "14:00", 2)
        office.open(booking={key: value})
        assert named in office.confirm(card).words + card.words, key
        assert office.runs()[-1].state == "DENIED", key
        assert named in office.say(EMPLOYEE, "book Fuji tomorrow 2-4pm").words, key
        assert office.cards() == [], key
        assert len(office.bookings()) == 1, key


def test_every_rule_can_ask_approvers_instead(office, rooms):
    rooms.book(EMPLOYEE, "fuji", "12:00", 110 / 60)
    for key, value, _ in RULES:
        office.configure(booking=None)
        office.open(booking={key: (value if key == "closed" else {"value": value}) | {"approvers": "facilities"}})
        found = check(rooms, "14:00", hours=2)
        assert found.refused == {}, key
        assert found.approvers == "facilities", key
        assert len(found.approval_reasons) == 1, key


def test_a_long_booking_waits_for_the_rules_approvers(office, rooms):
    office.open(booking={"longest": {"value": "4h", "approvers": "facilities"}})
    office.confirm(rooms.ask(EMPLOYEE, "fuji", "10:00", 5))
    [card] = office.cards(FACILITIES)
    assert "longest booking of Fuji is 4 hours" in card.words
    office.approve(APPROVER, card)
    assert len(office.bookings()) == 1


def test_a_rule_that_began_to_ask_approvers_is_not_passed_by_an_older_card(office, rooms):
    card = rooms.ask(EMPLOYEE, "fuji", "10:00", 5)
    office.open(booking={"longest": {"value": "4h", "approvers": "facilities"}})
    office.confirm(card)
    assert office.bookings() == []


def test_two_groups_of_approvers_leave_it_to_the_admins(office, rooms):
    asks = {"longest": {"value": "30m", "approvers": "leads"}, "ahead": {"value": "1h", "approvers": "facilities"}}
    office.open(booking=asks)
    assert check(rooms, "14:00").approvers == "admins"


def test_waiting_uses_up_no_notice_but_an_edit_to_an_earlier_time_does(office, rooms):
    office.open(booking={"notice": "2h"})
    waits, edited = rooms.ask(EMPLOYEE, "fuji", "11:00", 1, 0), rooms.ask(COLLEAGUE, "etna", "15:00", 1, 0)
    office.advance(hours=1)
    errors = office.edit(COLLEAGUE, edited, start=office.at("11:30", 0), end=office.at("12:30", 0))
    assert "needs notice" in errors["start"]
    office.confirm(waits)
    assert [booking.user_id for booking in office.bookings()] == [EMPLOYEE]


def test_a_quota_counts_held_bookings_and_a_series_against_itself(office, rooms):
    office.open(booking={"quota": 3})
    office.confirm(rooms.ask(EMPLOYEE, "boardroom"))
    assert [slot.start for slot in check(rooms, "12:00", "09:00", "10:00").refused] == [office.at("12:00")]
    assert check(rooms, "09:00", "10:00", "12:00", owner=COLLEAGUE).refused == {}


def test_a_weekly_quota_starts_again_on_monday_and_covers_only_its_own_resources(office, rooms):
    office.open(resources=[FUJI | {"quota": "2h"}, ETNA])
    rooms.book(EMPLOYEE, "etna", "08:00", 3)
    rooms.book(EMPLOYEE, "fuji", "14:00", 2)
    assert check(rooms, "10:00", days=6).refused
    assert not check(rooms, "10:00", days=7).refused


def test_a_booking_being_moved_is_not_in_its_own_way(office, rooms):
    rooms.book(EMPLOYEE, "fuji", "14:00", 2)
    moved = [office.bookings()[0].id]
    office.open(booking={"quota": 1, "buffer": "30m", "notice": "3d"})
    assert not check(rooms, "14:00", hours=3, ignoring=moved).refused
    assert check(rooms, "13:00", ignoring=moved).refused
    assert check(rooms, "14:00", owner=COLLEAGUE, ignoring=moved).refused
    office.open(booking={"longest": "30m"})
    assert not check(rooms, "14:00", hours=1, ignoring=moved).refused


def test_the_narrowest_setting_wins_and_closed_days_add_up(office, rooms):
    office.open(
        booking={"longest": "1h", "who": "leads", "closed": "2030-01-09", "reminder": "5m"},
        sites={"Tokyo": {"timezone": "Asia/Tokyo", "longest": "2h", "closed": ["2030-01-10"], "hours": "9:00-18:00"}},
        resources=[FUJI | {"site": "tokyo", "who": "none", "check_in": "10m"}, ETNA],
    )
    fuji = rooms.with_context(lambda context: rules_for(context, resources.find(context, "fuji")))
    assert fuji.longest.value == timedelta(hours=2)
    assert fuji.reminder == timedelta(minutes=5)
    assert fuji.check_in == timedelta(minutes=10)
    assert [bool(check(rooms, "08:00", hours=2, days=day).refused) for day in (1, 2, 3, 4)] == [0, 1, 1, 0]
    assert check(rooms, "10:00").refused  # 18:00 in Tokyo
    assert check(rooms, "10:00", room="etna").refused
    assert not check(rooms, "10:00", room="etna", owner=LEAD).refused


def test_a_booking_that_a_rule_sent_for_approval_never_approves_itself(office, rooms):
    office.open(booking={"longest": {"value": "4h", "approvers": "facilities"}})
    office.confirm(rooms.ask(EMPLOYEE, "fuji", "10:00", 5))
    office.advance(hours=5, every=timedelta(hours=1))
    assert office.bookings() == []


def test_a_cancellation_can_be_undone_inside_the_notice(office, rooms):
    rooms.book(EMPLOYEE)
    office.open(booking={"notice": "2d"})
    [receipt] = office.confirm(office.ask(EMPLOYEE, "cancel my booking")).having("run.undo")
    office.undo(EMPLOYEE, receipt)
    assert len(office.bookings()) == 1


def test_what_is_offered_as_free_keeps_to_hours_closures_and_buffers(office, rooms):
    rooms.book(COLLEAGUE, "fuji", "11:00")
    closed = {"from": "2030-01-08 14:00", "to": "2030-01-08 16:00"}
    office.open(
        booking={"hours": "Tue 9:00-17:00", "buffer": "15m"},
        resources=[FUJI | {"closed": [closed]}, ETNA | {"who": "leads"}],
    )
    day = {"start": office.at("00:00").isoformat(), "end": office.at("00:00", 2).isoformat()}
    free = rooms.look_up(EMPLOYEE, "get_availability", resource_id="fuji", **day).data["free_times"]
    assert [(one["start"][11:16], one["end"][11:16]) for one in free] == [
        ("09:00", "10:45"),
        ("12:15", "14:00"),
        ("16:00", "17:00"),
    ]
    for user, hour, expected in [(EMPLOYEE, "09:00", ["fuji"]), (EMPLOYEE, "12:00", []), (LEAD, "14:00", ["etna"])]:
        found = rooms.look_up(user, "search_resources", start=office.at(hour).isoformat()).data["resources"]
        assert [one["id"] for one in found if one["free"]] == expected
    [clash] = office.say(EMPLOYEE, "book Fuji tomorrow 11-12")
    assert "9:45" in clash.words
    assert "12:15" in clash.words
    assert "Etna" not in clash.words


def test_a_free_room_that_a_rule_forbids_says_which(office):
    office.open(booking={"notice": "2d"})
    answer = office.say(EMPLOYEE, "is Fuji free tomorrow 2-3pm")
    assert "can't be booked" in answer.words
    assert "needs notice of 2 days" in answer.words


@pytest.mark.parametrize("rule", [{"longest": "1d"}, {"quota": "1d"}])
@pytest.mark.parametrize(("hours", "is_allowed"), [(24, True), (25, False)])
def test_a_day_in_which_the_clocks_go_back_is_one_day(office, rooms, rule, hours, is_allowed):
    office.open(resources=[{"id": "desk", "kind": "desk", **rule}])
    days = (date(2030, 10, 27) - office.at("12:00", 0).date()).days
    start = office.at("00:00", days + 1) - timedelta(hours=hours)
    office.say(
        EMPLOYEE,
        "my desk",
        use(
            "create_booking",
            resource_id="desk",
            title="Desk",
            start=start.isoformat(),
            end=office.at("00:00", days + 1).isoformat(),
        ),
    )
    assert bool(office.cards()) is is_allowed


@pytest.mark.parametrize(("rule", "today"), [("notice", date(2030, 3, 30)), ("ahead", date(2030, 10, 26))])
def test_the_same_time_tomorrow_is_one_day_away_across_a_change_of_the_clocks(office, rooms, rule, today):
    office.open(booking={rule: "1d"})
    office.clock.now = office.at("14:00", (today - office.at("12:00", 0).date()).days).astimezone(UTC)
    assert "Book Fuji" in rooms.ask().words
