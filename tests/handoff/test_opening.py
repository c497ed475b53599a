import pytest

from bot.playground.sample import ADMIN, EMPLOYEE, HELP, SECOND_ADMIN
from tests.handoff.steps import thread, tickets
from tests.workflow.steps import book


@pytest.mark.parametrize("channel_state", ["no channel", "archived"])
def test_the_admins_stand_in_for_the_channel(office, channel_state):
    office.workspace.channel(HELP).archived = True
    office.open(handoff_channel=HELP if channel_state == "archived" else None)
    stub = office.say(EMPLOYEE, "human")[0]
    [first], [second] = tickets(office, ADMIN), tickets(office, SECOND_ADMIN)
    assert ADMIN in stub.words
    assert HELP not in stub.words
    office.say(ADMIN, "I'll take it", thread=first.ts)
    assert thread(office, stub)[-1] == f"<@{ADMIN}>: I'll take it"
    assert thread(office, second)[-1] == f"<@{ADMIN}>: I'll take it"


def test_with_nobody_to_reach_the_person_is_told_so(office):
    office.open(handoff_channel=None, admins=[], groups=None, scenarios=None, resources=[])
    assert "could not reach anyone" in office.say(EMPLOYEE, "human").words


@pytest.mark.parametrize(("level", "shown"), [("L0", "book Fuji tomorrow at 10"), ("L1", "Draft")])
def test_a_run_below_l2_opens_a_ticket(office, level, shown):
    told = office.open(scenarios={"booking": {"level": level}}).say(EMPLOYEE, "book Fuji tomorrow at 10")
    [ticket], [run] = tickets(office), office.runs()
    assert shown in ticket.words
    assert "Fuji" in ticket.words
    assert EMPLOYEE in ticket.words
    assert run.id in ticket.words
    assert run.state == "HANDED_OFF"
    assert office.bookings() == []
    assert "shared your name" in told.words


def test_a_read_at_l0_opens_a_ticket(office):
    office.open(scenarios={"lookup": {"level": "L0"}}).say(EMPLOYEE, "what is free tomorrow at 11?")
    [ticket] = tickets(office)
    assert "what is free tomorrow at 11?" in ticket.words


@pytest.mark.parametrize("level", ["L0", "L1"])
def test_a_sensitive_request_below_l2_waits_for_share(office, level):
    office.open(scenarios={"booking": {"level": level}})
    told = office.say(EMPLOYEE, "somewhere to write my complaint", book(office, reason="To write a complaint."))
    [ticket] = tickets(office)
    assert "complaint" not in ticket.words
    assert EMPLOYEE not in ticket.words
    office.press(EMPLOYEE, *told.having("ticket.share"), "Share")
    assert "complaint" in ticket.words
