import copy
from datetime import timedelta

from bot.playground.sample import ADMIN, APPROVER, COLLEAGUE, EMPLOYEE, FACILITIES, LEAD, SECOND_APPROVER
from bot.testing import use
from tests.handoff.steps import RESOLVE, thread
from tests.skills.requests.steps import approved, submit


def test_the_requester_follows_it_to_done_in_one_thread(office):
    followed, ticket = approved(office)
    assert "Nobody has claimed this yet" in followed.words
    office.press(APPROVER, ticket, "Claim")
    office.say(APPROVER, "Which colour?", channel=FACILITIES, thread=ticket.ts)
    office.say(EMPLOYEE, "Grey", thread=followed.ts)
    assert "Grey" in thread(office, ticket)[-1]
    office.press(APPROVER, ticket, "Resolve")

    claimed, question, done = thread(office, followed)
    assert f"Claimed by <@{APPROVER}>" in claimed
    assert "Which colour?" in question
    assert f"Done by <@{APPROVER}>" in done
    assert f"Done by <@{APPROVER}>" in followed.words
    assert not office.posts().having("run.undo")
    assert [post for post in office.posts(FACILITIES) if "Laptop" in post.words] == [ticket]
    assert "fulfil" not in office.command(ADMIN, "stats").words


def test_only_the_group_and_the_admins_handle_it(office):
    _, ticket = approved(office)
    office.workspace.channel(FACILITIES).members |= {EMPLOYEE, COLLEAGUE}
    for user in (EMPLOYEE, COLLEAGUE, LEAD):
        for button in ("Claim", "Resolve", "It can't be done"):
            assert "is for facilities and the admins" in office.press(user, ticket, button).words
    assert "Laptop" in office.command(SECOND_APPROVER, "pending").words
    assert "Nothing is waiting" in office.command(ADMIN, "pending").words
    office.press(ADMIN, ticket, "Claim")
    assert "Laptop" in office.command(ADMIN, "pending").words
    assert "Nothing is waiting" in office.command(SECOND_APPROVER, "pending").words


def test_a_group_with_no_channel_gets_it_by_direct_message(office):
    office.open(groups={"facilities": {"channel": None}})
    _, ticket = approved(office, place=APPROVER)
    [other] = office.posts(SECOND_APPROVER)
    office.press(APPROVER, ticket, "Claim")
    assert f"Claimed by <@{APPROVER}>" in other.words


def test_the_group_can_say_why_it_cannot_be_done(office):
    followed, ticket = approved(office)
    office.press(APPROVER, ticket, "It can't be done")
    assert office.submit(office.form(APPROVER), reason=" ")
    assert not office.submit(office.form(APPROVER), reason="It is no longer made")
    for words in (ticket.words, followed.words, *thread(office, followed)):
        assert "cannot be done" in words
        assert "It is no longer made" in words
    assert len(thread(office, followed)) == 1
    assert ticket.buttons == followed.buttons == []


def test_undo_cancels_it_while_it_is_open_and_not_after(office):
    followed, ticket = approved(office)
    office.press(APPROVER, ticket, "Claim")
    stale = copy.copy(ticket)
    office.undo(EMPLOYEE, followed)
    assert f"Cancelled by <@{EMPLOYEE}>" in ticket.words
    assert f"<@{APPROVER}>, please stop" in thread(office, ticket)[-1]
    assert "Cancelled by" in office.press(APPROVER, stale, "Resolve").words

    followed, ticket = approved(office, "Chair")
    stale = copy.copy(followed)
    office.press(APPROVER, ticket, "Resolve")
    assert "cannot be undone now. Done by" in office.undo(EMPLOYEE, stale).words
    assert [run.state for run in office.runs()] == ["UNDONE", "SUCCEEDED"]


def test_an_unclaimed_ticket_goes_to_the_backup_after_a_day_and_the_admins_after_three(office):
    _, ticket = approved(office)
    office.advance(hours=23)
    assert office.posts(FACILITIES) == [ticket]
    office.advance(hours=1)
    assert "1 ticket is unclaimed" in office.posts(FACILITIES)[-1].words
    assert "Laptop" not in office.posts(FACILITIES)[-1].words
    assert "Laptop" in office.command(LEAD, "pending").words
    assert office.posts(ADMIN) == []

    office.advance(days=2, every=timedelta(days=1))
    assert "Laptop" in office.posts(ADMIN).having(RESOLVE).words
    office.say(COLLEAGUE, "talk to a human")
    listed = office.command(ADMIN, "pending").words
    assert listed.index("Ticket") < listed.rindex("Ticket") < listed.index("Laptop")  # the hand-off comes first
    office.press(LEAD, office.posts(LEAD).having(RESOLVE)[0], "Resolve")
    assert f"Done by <@{LEAD}>" in ticket.words


def test_a_claimed_ticket_is_left_in_peace_for_as_long_as_its_group_is_given(office):
    office.open(groups={"facilities": {"finish_within": "10d"}})
    _, ticket = approved(office)
    office.press(APPROVER, ticket, "Claim")
    office.advance(days=9)
    assert office.posts(FACILITIES) == [ticket]
    office.advance(days=1)
    assert "1 ticket is overdue" in office.posts(FACILITIES)[-1].words


def test_a_claimer_who_is_taken_out_of_the_group_loses_the_ticket(office):
    _, ticket = approved(office)
    office.press(APPROVER, ticket, "Claim")
    office.open(groups={"facilities": {"members": [SECOND_APPROVER]}})
    assert "is for facilities" in office.press(APPROVER, ticket, "Resolve").words
    office.advance(days=7)
    assert "needs someone else" in office.posts(FACILITIES).words


def test_the_admins_stand_in_for_a_group_that_is_gone(office):
    approved(office)
    office.open(requests=None, groups={"facilities": None}, scenarios={"boardroom": {"approvers": "leads"}})
    [listed] = office.command(ADMIN, "pending")
    assert "Laptop" in listed.words
    office.advance(days=1)
    assert "Laptop" in office.posts(ADMIN).having(RESOLVE).words


def test_a_ticket_that_would_reach_nobody_is_not_opened(office):
    office.open(admins=[], requests={"purchase": {"fulfil": "admins"}}, scenarios={"purchase": None})
    submit(office, item="Cable", cost="5")
    assert office.runs()[0].state == "DENIED"
    assert "nobody in admins" in office.posts(EMPLOYEE).words


def test_someone_who_leaves_the_group_hears_no_more_of_it(office):
    office.open(groups={"facilities": {"channel": None}})
    followed, ticket = approved(office, place=APPROVER)
    office.reload(groups={"facilities": {"members": [SECOND_APPROVER]}})
    office.say(EMPLOYEE, "It is for my bad back", thread=followed.ts)
    assert "bad back" in office.posts(SECOND_APPROVER).words
    assert "bad back" not in office.posts(APPROVER).words
    assert "is for facilities" in office.say(APPROVER, "Any news?", thread=ticket.ts).words
    assert thread(office, followed) == []


def test_a_long_queue_is_paged_for_the_group_and_for_its_requester(office):
    office.open(scenarios={"purchase": None})
    for number in range(17):
        submit(office, item=f"Cable {number}", cost="5")
        office.clock.advance(seconds=5)
    for user in (APPROVER, EMPLOYEE):
        first, second = (office.command(user, f"pending {page}").words for page in (1, 2))
        assert (first.count("Cable"), second.count("Cable")) == (15, 2)
        assert "Cable 16" in second


def test_the_model_can_look_up_how_it_stands(office):
    _, ticket = approved(office)
    office.press(APPROVER, ticket, "Claim")
    office.say(EMPLOYEE, "any news of my laptop?", use("list_pending"), "Farid has it.")
    assert "now with facilities. Claimed by Farid" in str(office.model.requests[-1]["messages"][-1])
