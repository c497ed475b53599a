from datetime import timedelta

import pytest

from bot.playground.sample import ADMIN, APPROVER, COLLEAGUE, EMPLOYEE, FACILITIES
from bot.sdk import Refusal
from bot.testing.model import use
from bot.workflow.proposals import propose


def refusal_of(rooms, **arguments):
    tool = rooms.office.steward.registry.tool("create_booking")
    with pytest.raises(Refusal) as raised:
        rooms.with_context(
            lambda context: propose(context, tool, {"resource_id": "fuji", "title": "T"} | arguments, "")
        )
    return raised.value


def test_a_booking_is_confirmed_edited_by_the_approver_and_made(office, rooms):
    card = office.without_model().ask(EMPLOYEE, "book the Boardroom tomorrow 2-3pm")
    assert "Book Boardroom for Tue, Jan 8 14:00–15:00" in card.words
    assert rooms.active() == []
    office.confirm(card)
    assert rooms.active() == [("boardroom", "Tue 14:00-15:00", "held")]
    [approval] = office.cards(FACILITIES)
    assert office.edit(APPROVER, approval, start=office.at("14:30"), end=office.at("15:30")) == {}
    assert rooms.active() == [("boardroom", "Tue 14:30-15:30", "confirmed")]


def test_the_card_shows_and_the_run_stores_what_a_name_or_alias_means(office, rooms):
    office.open(resources=[{"id": "r1", "name": "Fuji", "aliases": ["The Fishbowl"]}])
    assert "Book Fuji" in rooms.ask(room="the  FISHBOWL").words
    assert office.runs()[0].proposal["arguments"]["resource_id"] == "r1"


def test_a_name_that_two_resources_share_is_not_guessed(office, rooms):
    office.open(resources=[{"id": "ber", "name": "Fuji"}, {"id": "muc", "name": "Fuji"}])
    refusal = refusal_of(rooms, start="2030-01-08T14:00", end="2030-01-08T15:00")
    assert [resource["id"] for resource in refusal.data["resources"]] == ["ber", "muc"]


@pytest.mark.parametrize(
    ("arguments", "field"),
    [
        ({"start": "2030-01-07T08:00", "end": "2030-01-07T10:00"}, "start"),
        ({"start": "2030-01-08T14:00", "end": "2030-01-08T14:00"}, "end"),
        ({"start": "2030-01-08T14:00", "end": "2030-01-08T13:00"}, "end"),
        ({"start": "2030-01-08T14:00", "end": "2031-01-08T15:00"}, "end"),
        ({"start": "2030-01-08T14:00", "end": "2030-01-08T15:00", "resource_id": "attic"}, "resource_id"),
        ({"start": "2030-01-08T14:00", "end": "2030-01-08T15:00", "attendees": 0}, "attendees"),
    ],
)
def test_a_refusal_names_the_field_at_fault(rooms, arguments, field):
    assert list(refusal_of(rooms, **arguments).by_field) == [field]


def test_a_booking_for_now_can_still_be_confirmed_a_little_later(office, rooms):
    card = office.ask(EMPLOYEE, "book Fuji now")
    office.advance(minutes=12)
    office.confirm(card)
    assert rooms.active() == [("fuji", "Mon 09:00-10:00", "confirmed")]


def test_silence_does_not_book_a_time_that_has_begun(office, rooms):
    office.ask(EMPLOYEE, "book Fuji today 10am-4pm")
    office.advance(hours=3, every=timedelta(minutes=30))
    assert office.runs()[0].state == "EXPIRED"
    assert rooms.active() == []


def test_back_to_back_bookings_do_not_clash(rooms):
    for start in ("10:00", "11:00", "09:00"):
        rooms.book(start=start)
    assert [time for _, time, _ in rooms.active()] == ["Tue 09:00-10:00", "Tue 10:00-11:00", "Tue 11:00-12:00"]


def test_a_clash_offers_the_nearest_free_times_and_like_rooms(office, rooms):
    rooms.book(COLLEAGUE, start="13:45", hours=1.5, title="Secret merger")
    refusal = refusal_of(rooms, start="2030-01-08T14:00", end="2030-01-08T15:00", attendees=5)
    assert list(refusal.by_field) == ["start"]
    assert [time["start"][11:16] for time in refusal.data["nearest_free_times"]] == ["11:30", "12:45", "15:15"]
    assert [room["id"] for room in refusal.data["free_at_that_time"]] == ["boardroom"]

    [answer] = office.say(EMPLOYEE, "book Fuji tomorrow 2-3pm for the design review")
    assert "Secret" not in answer.words
    [card] = office.press(EMPLOYEE, answer, "Tue, Jan 8 15:15–16:15")
    office.confirm(card)
    assert rooms.rows()[-1]["title"] == "Design review"


def test_of_two_people_who_confirm_one_slot_one_is_offered_alternatives(office, rooms):
    cards = [rooms.ask(EMPLOYEE), rooms.ask(COLLEAGUE)]
    with office.paused():
        for card in cards:
            office.confirm(card)
    [loser] = [run for run in office.runs() if run.state == "DENIED"]
    assert rooms.active() == [("fuji", "Tue 14:00-15:00", "confirmed")]
    assert "Etna, same time" in office.posts(loser.requester)[-1].buttons


def test_a_hold_keeps_others_out_until_the_request_is_rejected(office, rooms):
    office.confirm(rooms.ask(room="boardroom"))
    assert "is taken" in office.say(COLLEAGUE, "book Boardroom tomorrow at 2pm").words
    office.reject(APPROVER, office.cards(FACILITIES)[0])
    assert rooms.rows() == []


def test_editing_to_a_restricted_room_needs_its_approvers(office, rooms):
    office.edit(EMPLOYEE, rooms.ask(), resource_id="boardroom")
    assert office.runs()[0].state == "AWAIT_APPROVAL"
    assert len(office.cards(FACILITIES)) == 1


def test_a_room_that_became_restricted_is_not_booked_by_an_older_card(office, rooms):
    card = rooms.ask()
    office.open(resources=[{"id": "fuji", "name": "Fuji", "scenario": "boardroom"}])
    [asked_again] = office.confirm(card)
    assert "goes to facilities" in asked_again.words
    assert rooms.rows() == []


def test_a_card_warns_of_what_looks_wrong_and_of_nothing_else(rooms):
    plain = rooms.ask(room="etna", start="10:00", attendees=4)
    assert "⚠" not in plain.words
    rooms.book(room="etna", start="03:00")
    words = rooms.ask(start="03:00", hours=13, attendees=9).words
    for warning in ("9 people are coming, and Fuji has 6 seats", "already has Etna then", "unusual hour", "13 hours"):
        assert warning in words


def test_a_room_in_another_zone_shows_its_own_time_too(office, rooms):
    office.open(resources=[{"id": "fuji", "name": "Fuji", "timezone": "Asia/Tokyo"}])
    assert "14:00–15:00 (22:00–23:00 in Tokyo)" in rooms.book().words
    assert rooms.rows()[0]["start"].isoformat() == "2030-01-08T22:00:00+09:00"


def test_a_request_for_an_overlapping_time_replaces_the_open_card(office, rooms):
    for start in ("14:00", "14:30", "17:00"):
        rooms.ask(start=start)
    assert [run.state for run in office.runs()] == ["WITHDRAWN", "AWAIT_CONFIRMATION", "AWAIT_CONFIRMATION"]


def test_a_very_long_title_is_kept_and_breaks_no_message(office, rooms):
    title = "長" * 5000
    rooms.book(title=title)
    assert "14:00–15:00" in office.posts(EMPLOYEE).words
    assert rooms.rows()[0]["title"] == title
    assert "…" in office.say(EMPLOYEE, "my bookings").words
    card = rooms.ask(COLLEAGUE, start="16:00", title=title)
    rooms.book(start="16:00")
    assert "Etna, same time" in office.confirm(card)[-1].buttons


def test_undo_frees_the_room(office, rooms):
    office.undo(EMPLOYEE, rooms.book())
    assert office.runs()[0].state == "UNDONE"
    assert rooms.active() == []


def test_undo_refuses_a_booking_that_has_changed(office, rooms):
    receipt = rooms.book()
    office.confirm(office.ask(ADMIN, "drop it", use("cancel_booking", booking_id=rooms.rows()[0]["id"])))
    assert "already been cancelled" in office.undo(EMPLOYEE, receipt).words
    assert office.runs()[0].state == "SUCCEEDED"
