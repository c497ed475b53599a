import copy

import pytest

from bot.handoff.views import TicketAction
from bot.playground.sample import ADMIN, APPROVER, COLLEAGUE, EMPLOYEE, FACILITIES, HELP, LEAD
from bot.testing.model import use
from bot.workflow import commit
from tests.handoff.steps import tickets
from tests.workflow.steps import book, states

CARRY_OUT = "Carry it out"


def handed_over(office, room="fuji", level="L1", text="somewhere to sit"):
    office.open(scenarios={"booking": {"level": level}, "boardroom": {"level": level}})
    office.say(EMPLOYEE, text, book(office, room))
    return tickets(office)[0]


def credit(amount="20.00"):
    return use("grant_credit", order_id="SO-1042", amount=amount, reason="It came late.")


@pytest.mark.parametrize("level", ["L0", "L1"])
def test_staff_carry_a_request_out_once_in_the_requesters_name(office, level):
    ticket = handed_over(office, level=level)
    stale = copy.copy(ticket)
    office.press(LEAD, ticket, CARRY_OUT)
    assert "asked Steward to carry it out" in office.press(ADMIN, stale, CARRY_OUT).words
    assert [booking.user_id for booking in office.bookings()] == [EMPLOYEE]
    assert [(run.state, run.decided_by) for run in office.runs()] == [("SUCCEEDED", LEAD)]
    assert ticket.action_ids == []


def test_a_crash_after_the_press_loses_nothing(office):
    ticket = handed_over(office)
    with office.paused():
        office.press(LEAD, ticket, CARRY_OUT)
        office.process.jobs.clear()
    assert len(office.restart().bookings()) == 1


def test_nobody_carries_out_their_own_request(office):
    office.open(scenarios={"booking": {"level": "L1"}}).say(ADMIN, "somewhere to sit", book(office))
    assert "someone else must" in office.press(ADMIN, tickets(office)[0], CARRY_OUT).words
    assert states(office) == ["HANDED_OFF"]


def test_nobody_carries_out_what_another_has_claimed(office):
    ticket = handed_over(office)
    office.press(LEAD, ticket, "Claim")
    assert "already claimed" in office.press(ADMIN, ticket, CARRY_OUT).words


def test_what_is_not_shared_cannot_be_carried_out(office):
    assert TicketAction.CARRY_OUT not in handed_over(office, text="somewhere to write a complaint").action_ids


def test_the_approvers_still_decide(office):
    office.press(LEAD, handed_over(office, "boardroom"), CARRY_OUT)
    assert states(office) == ["AWAIT_APPROVAL"]
    office.approve(APPROVER, *office.cards(FACILITIES))
    assert states(office) == ["SUCCEEDED"]


def test_a_requester_who_confirms_everything_is_still_asked_and_silence_is_no_yes(office):
    office.command(EMPLOYEE, "mode strict")
    office.press(LEAD, handed_over(office), CARRY_OUT)
    assert states(office) == ["AWAIT_CONFIRMATION"]
    office.advance(hours=2)
    assert states(office) == ["EXPIRED"]


def test_a_requester_who_has_since_gone_back_on_it_is_asked_first(office):
    ticket = handed_over(office)
    office.advance(minutes=1)
    office.say(EMPLOYEE, "the meeting may be off", "All right.")
    office.press(LEAD, ticket, CARRY_OUT)
    assert states(office) == ["AWAIT_CONFIRMATION"]


def test_a_room_that_has_gone_meanwhile_leaves_the_ticket_open(office):
    first = handed_over(office)
    office.say(COLLEAGUE, "me too", book(office))
    office.press(LEAD, tickets(office)[1], CARRY_OUT)
    assert "taken" in office.press(LEAD, first, CARRY_OUT).words
    assert tickets(office) == [first]


def test_changed_facts_are_shown_before_anything_is_done(office):
    office.open_shop(scenarios={"credit": {"level": "L1"}}).say(EMPLOYEE, "make it up to them", credit())
    office.say(COLLEAGUE, "make it up to them", credit("5.00"))
    first, second = tickets(office)
    stale = copy.copy(first)
    office.press(ADMIN, second, CARRY_OUT)
    office.approve(LEAD, *office.cards(LEAD))
    assert "facts have changed" in office.press(ADMIN, first, CARRY_OUT).words
    assert "1 earlier credit" in first.words
    assert "facts have changed" in office.press(ADMIN, stale, CARRY_OUT).words
    office.press(ADMIN, first, CARRY_OUT)
    assert states(office) == ["AWAIT_APPROVAL", "SUCCEEDED"]


@pytest.fixture
def unknown(office, monkeypatch):
    """Give the ticket of a credit of 40, under a cap of 50, that got no answer."""

    def no_answer(*_):
        raise TimeoutError

    with monkeypatch.context() as patch:
        patch.setattr(type(office.open_shop().steward.registry.tool("grant_credit")), "commit", no_answer)
        office.say(EMPLOYEE, "make it up to them", credit("40.00"))
        for seconds in commit.RETRY_AFTER_SECONDS:
            office.advance(seconds=seconds)
    return tickets(office)[0]


@pytest.mark.parametrize(
    ("button", "told", "ends"),
    [
        ("It went through", "went through", ["SUCCEEDED", "AWAIT_CONFIRMATION"]),
        ("It did not go through", "did not go through", ["FAILED", "SUCCEEDED"]),
    ],
)
def test_an_unknown_outcome_is_recorded_and_only_what_happened_counts_toward_the_cap(
    office, unknown, button, told, ends
):
    office.press(LEAD, unknown, button)
    assert told in office.posts(EMPLOYEE)[-1].words
    assert f"has checked that it {told}" in office.command(ADMIN, f"audit {office.runs()[0].id}").words
    office.say(EMPLOYEE, "and a little more", credit())
    assert states(office) == ends


def test_an_outcome_is_recorded_once_and_what_a_person_vouched_for_has_no_undo(office, unknown):
    stale = copy.copy(unknown)
    office.press(LEAD, unknown, "It went through")
    assert "Checked by" in office.press(ADMIN, stale, "It did not go through").words
    assert office.posts().having("run.undo") == []


def test_an_unknown_outcome_is_never_sent_again_from_its_ticket(unknown):
    assert TicketAction.CARRY_OUT not in unknown.action_ids


def test_the_plain_resolve_of_an_older_post_closes_the_ticket_and_asks_what_happened(office, unknown):
    older = copy.deepcopy(unknown)
    for button in older.blocks[-1]["elements"]:
        button["value"] = button["value"].partition(":")[0]
    [question] = office.press(LEAD, older, "ticket.resolve").having("ticket.resolve")
    assert tickets(office, HELP) == []
    office.press(LEAD, question, "It did not go through")
    assert states(office) == ["FAILED"]
