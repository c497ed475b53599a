import copy

import pytest

from bot.playground.sample import ADMIN, APPROVER, COLLEAGUE, EMPLOYEE, HELP, LEAD
from tests.handoff.steps import thread, tickets


@pytest.fixture
def claimed(office, opened):
    office.press(LEAD, opened[1], "Claim")
    return opened


def overdue(office):
    return [post for post in office.posts(HELP) if "overdue" in post.words]


def test_of_two_claims_one_wins_and_the_other_is_told(office, opened):
    stub, ticket = opened
    stale = copy.copy(ticket)
    office.press(LEAD, ticket, "Claim")
    assert f"<@{LEAD}> has already claimed" in office.press(APPROVER, stale, "Claim").words
    assert f"Claimed by <@{LEAD}>" in stub.words
    assert f"Claimed by <@{LEAD}>" in ticket.words


def test_a_claimed_ticket_is_escalated_and_can_then_be_taken_over(office, claimed):
    for _ in range(3):
        office.advance(hours=2)
    assert f"Claimed by <@{LEAD}>" in overdue(office)[0].words
    office.press(ADMIN, *tickets(office, ADMIN), "Take over")
    assert f"Claimed by <@{ADMIN}>" in claimed[0].words


def test_the_claimers_reply_restarts_the_deadline(office, claimed):
    office.advance(hours=1)
    office.say(LEAD, "Looking into it", channel=HELP, thread=claimed[1].ts)
    office.advance(minutes=119)
    assert overdue(office) == []
    office.advance(minutes=1)
    assert len(overdue(office)) == 1


def test_a_ticket_follows_the_cover_who_can_answer_it(office, claimed):
    office.command(LEAD, f"away {APPROVER} until tomorrow")
    [covered] = tickets(office, APPROVER)
    office.say(APPROVER, "I have it now", thread=covered.ts)
    assert f"With <@{APPROVER}>, who covers for <@{LEAD}>" in claimed[1].words
    assert thread(office, claimed[0])[-1] == f"<@{APPROVER}>: I have it now"


def test_a_ticket_comes_back_when_the_cover_ends(office, claimed):
    office.command(LEAD, f"away {APPROVER} until tomorrow")
    office.command(LEAD, "away off")
    assert f"Claimed by <@{LEAD}>" in claimed[1].words


@pytest.mark.parametrize("cover", [EMPLOYEE, COLLEAGUE], ids=["the requester", "not staff"])
def test_a_ticket_is_freed_where_the_cover_should_not_have_it(office, claimed, cover):
    office.command(LEAD, f"away {cover} until tomorrow")
    assert "ticket.claim" in claimed[1].action_ids
    assert "needs someone else" in office.posts(HELP)[-1].words
    assert [post for post in office.posts(cover) if "needs a person" in post.words] == []


def test_a_ticket_is_freed_at_its_deadline_if_its_claimer_has_left(office, claimed):
    office.workspace.person(LEAD).deleted = True
    office.advance(hours=2)
    office.press(APPROVER, office.posts(HELP)[-1], "Claim")
    assert f"Claimed by <@{APPROVER}>" in claimed[1].words
