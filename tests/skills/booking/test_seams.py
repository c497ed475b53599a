"""Where series, moves, rules, check-in and acting for others meet."""

from collections import Counter
from urllib.parse import parse_qs, urlsplit
from zoneinfo import ZoneInfo

from bot.playground.sample import ADMIN, APPROVER, COLLEAGUE, EMPLOYEE, FACILITIES, GENERAL
from bot.testing.model import use

WEEKLY = "FREQ=WEEKLY;COUNT=3"


def links(post):
    buttons = [element for block in post.blocks for element in block.get("elements", [])]
    return [parse_qs(urlsplit(button["url"]).query) for button in buttons if "url" in button]


def refusal_of(office, user, step):
    office.say(user, "see to it", step, "That is taken.")
    return str(office.model.results()[-1])


def move(office, booking, **more):
    return office.ask(EMPLOYEE, "see to it", use("move_booking", booking_id=booking.id, **more))


def test_a_move_is_offered_times_that_overlap_its_own_but_not_its_own(office, rooms):
    rooms.book(start="13:00", hours=2)
    rooms.book(COLLEAGUE, start="15:30", hours=3)
    mine = office.bookings()[0]
    told = refusal_of(office, EMPLOYEE, use("move_booking", booking_id=mine.id, start="2030-01-08T14:00"))
    assert "2030-01-08T13:30" in told
    rooms.book(COLLEAGUE, start="15:00", hours=0.5)
    told = refusal_of(office, EMPLOYEE, use("move_booking", booking_id=mine.id, start="2030-01-08T13:45"))
    assert ("2030-01-08T12:30" in told, "2030-01-08T13:00" in told) == (True, False)


def test_alternatives_go_by_the_owners_quota_and_not_the_managers(office, rooms):
    office.open(booking={"quota": 1})
    rooms.book(ADMIN)
    told = refusal_of(office, ADMIN, rooms.step(owner=EMPLOYEE))
    assert "2030-01-08T15:00" in told
    assert "etna" in told


def test_the_models_answer_to_a_clash_has_the_ways_on_and_is_no_card(office, rooms):
    rooms.book(COLLEAGUE)
    [answer] = office.say(EMPLOYEE, "see to it", rooms.step(), "That is taken.")
    assert ("That is taken." in answer.words, office.cards()) == (True, [])
    assert "number 1 in line" in office.press(EMPLOYEE, answer, "Join the waitlist").words
    office.confirm(office.press(EMPLOYEE, answer, "Etna, same time")[0])
    assert [one.resource_id for one in office.bookings()] == ["etna", "fuji"]


def test_a_model_that_says_nothing_of_a_clash_leaves_the_refusal_to_speak(office, rooms):
    rooms.book(COLLEAGUE)
    [answer] = office.say(EMPLOYEE, "see to it", rooms.step(), " ")
    assert ("Fuji is taken" in answer.words, "Join the waitlist" in answer.words) == (True, True)


def test_the_ways_on_are_dropped_once_the_model_has_taken_another(office, rooms):
    rooms.book(COLLEAGUE)
    posts = office.say(EMPLOYEE, "see to it", rooms.step(), rooms.step("etna"), "Have a look.")
    assert "is taken" not in posts.words


def test_the_ways_on_for_a_private_booking_stay_out_of_the_channel(office, rooms):
    rooms.book(COLLEAGUE)
    step = rooms.step(title="Interview", private=True)
    office.say(EMPLOYEE, "@Steward see to it", step, "That is taken.", channel=GENERAL)
    assert "Interview" not in str([post.blocks for post in office.posts(GENERAL)])
    assert "is taken" in office.posts(EMPLOYEE).words


def test_another_time_for_any_room_keeps_the_booking_private(office, rooms):
    office.open(resources=[{"id": "fuji", "name": "Fuji"}])
    rooms.book(COLLEAGUE)
    step = use("book_best_fit", start="2030-01-08T14:00", end="2030-01-08T15:00", title="Interview", private=True)
    [answer] = office.say(EMPLOYEE, "see to it", step, "Nothing is free.")
    office.confirm(office.press(EMPLOYEE, answer, answer.action_ids[0])[0])
    assert [one.private for one in office.bookings() if one.user_id == EMPLOYEE] == [True]


def test_a_series_goes_to_the_calendar_whole_and_on_its_own_clock(office, rooms):
    [link] = links(rooms.book(repeat="FREQ=WEEKLY;UNTIL=20300122"))
    assert (link["recur"], link["ctz"]) == (["RRULE:FREQ=WEEKLY;COUNT=3"], ["Europe/Berlin"])
    assert link["dates"] == ["20300108T140000/20300108T150000"]


def test_a_series_with_gaps_has_no_link_that_would_fill_them(office, rooms):
    rooms.book(COLLEAGUE, days=8)
    assert links(rooms.book(repeat=WEEKLY)) == []


def test_a_manager_who_moves_a_booking_is_not_shown_its_title(office, rooms):
    rooms.book(title="Salaries")
    step = use("move_booking", booking_id=office.bookings()[0].id, resource_id="etna")
    office.confirm(office.ask(ADMIN, "see to it", step))
    assert "Salaries" not in str([post.blocks for post in office.posts(ADMIN)])


def test_a_series_that_changes_rooms_during_a_meeting_keeps_its_later_hours(office, rooms):
    rooms.book(start="10:00", days=0, repeat=WEEKLY)
    office.advance(minutes=80)
    office.confirm(move(office, office.bookings()[0], resource_id="etna", which="rest"))
    assert [hours for _, hours, _ in rooms.active()] == ["Mon 10:20-11:00", "Mon 10:00-11:00", "Mon 10:00-11:00"]


def test_whoever_checked_in_and_changed_rooms_is_asked_again_before_any_release(office, rooms):
    office.open(booking={"check_in": "10m"})
    rooms.book(start="10:00", days=0)
    office.advance(minutes=46)
    office.say(EMPLOYEE, "check in")
    office.confirm(move(office, office.bookings()[0], resource_id="etna"))
    office.advance(minutes=1)
    office.advance(minutes=13)
    assert "Etna" in office.posts(EMPLOYEE)[-1].words
    assert "Check in by" in office.posts(EMPLOYEE)[-1].words


def test_a_series_can_be_cancelled_by_a_booking_of_it_that_is_over(office, rooms):
    rooms.book(repeat=WEEKLY)
    first = office.bookings()[0]
    office.advance(days=2)
    office.confirm(office.ask(EMPLOYEE, "see to it", use("cancel_booking", booking_id=first.id, which="all")))
    assert [one.id for one in office.bookings()] == [first.id]


def test_owners_hear_once_of_a_booking_on_a_day_that_config_has_since_closed(office, rooms):
    rooms.book()
    rooms.book(COLLEAGUE, days=2)
    office.open(booking={"closed": [{"from": "2030-01-08", "reason": "Stocktaking"}]})
    office.restart()
    office.sweep()
    assert [office.posts(user).words.count("Stocktaking") for user in (EMPLOYEE, COLLEAGUE)] == [1, 0]
    assert len(office.bookings()) == 2


def test_until_friday_is_the_persons_own_friday_at_utc_plus_13(office, rooms):
    office.workspace.person(EMPLOYEE).tz = "Pacific/Auckland"
    times = {"start": "2030-01-08T09:00", "end": "2030-01-08T10:00", "repeat": "FREQ=DAILY;UNTIL=20300111"}
    office.confirm(office.ask(EMPLOYEE, "see to it", use("create_booking", resource_id="fuji", title="Sync", **times)))
    starts = [f"{one.start.astimezone(ZoneInfo('Pacific/Auckland')):%a %H}" for one in office.bookings()]
    assert starts == ["Tue 09", "Wed 09", "Thu 09", "Fri 09"]


def test_a_series_that_moves_into_a_restricted_room_is_held_there_and_then_is_only_there(office, rooms):
    rooms.book(repeat=WEEKLY)
    office.confirm(move(office, office.bookings()[0], resource_id="boardroom", which="all"))
    assert Counter((room, status) for room, _, status in rooms.active()) == {
        ("fuji", "confirmed"): 3,
        ("boardroom", "held"): 3,
    }
    office.approve(APPROVER, office.cards(FACILITIES)[0])
    assert [(row["resource_id"], row["status"]) for row in rooms.rows()] == [("boardroom", "confirmed")] * 3


def test_the_best_fit_for_a_series_is_free_on_every_date(office, rooms):
    rooms.book(COLLEAGUE, "etna", days=8)
    times = {"start": "2030-01-08T14:00", "end": "2030-01-08T15:00", "repeat": WEEKLY}
    office.confirm(office.ask(EMPLOYEE, "see to it", use("book_best_fit", title="Sync", attendees=3, **times)))
    assert [one.resource_id for one in office.bookings() if one.user_id == EMPLOYEE] == ["fuji"] * 3
