import copy
from concurrent.futures import ThreadPoolExecutor

from bot.playground.sample import ADMIN, APPROVER, COLLEAGUE, EMPLOYEE, FACILITIES, LEAD, SECOND_APPROVER
from tests.workflow.steps import ask_for, await_approval, book, bookings, state_history, states


def test_a_restricted_room_is_confirmed_then_approved(office):
    card = await_approval(office)
    assert bookings(office) == []
    office.approve(APPROVER, card)
    [run] = office.runs()
    history = state_history(office, run)
    assert history[3:] == ["AWAIT_CONFIRMATION", "AWAIT_APPROVAL", "APPROVED", "EXECUTING", "SUCCEEDED"]
    assert run.decided_by == APPROVER
    assert run.decided_how == "person"
    assert bookings(office) == [("boardroom", office.at("14:00"), EMPLOYEE)]
    assert office.cards() == []
    assert f"Approved by <@{APPROVER}>" in card.words


def test_nobody_approves_their_own_request(office):
    card = await_approval(office, APPROVER)
    assert "someone else must approve" in office.approve(APPROVER, card).words
    assert states(office) == ["AWAIT_APPROVAL"]


def test_an_admin_is_no_approver_until_it_is_escalated(office):
    assert "not one of the approvers" in office.approve(ADMIN, await_approval(office)).words


def test_the_second_click_is_told_who_was_first(office):
    card = await_approval(office)
    stale = copy.copy(card)
    office.approve(APPROVER, card)
    assert f"<@{APPROVER}>" in office.approve(SECOND_APPROVER, stale).words
    assert len(bookings(office)) == 1


def test_of_racing_clicks_one_counts(office):
    card = await_approval(office)
    with office.paused(), ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda who: office.approve(who, copy.copy(card)), [APPROVER, SECOND_APPROVER] * 2))
    assert state_history(office, office.runs()[0]).count("APPROVED") == 1
    assert len(bookings(office)) == 1


def test_with_too_few_left_it_goes_to_the_backup_group(office):
    office.open(groups={"facilities": {"members": [APPROVER]}})
    await_approval(office, APPROVER)
    assert office.cards(FACILITIES) == []
    office.approve(LEAD, office.cards(LEAD)[0])
    assert states(office) == ["SUCCEEDED"]


def test_with_nobody_left_it_is_denied_and_never_open_to_anyone(office):
    office.open(admins=[APPROVER], groups={"facilities": {"members": [APPROVER], "backup": None}})
    assert "too few people" in office.confirm(ask_for(office, "boardroom", APPROVER)).words
    assert states(office) == ["DENIED"]


def test_a_rejection_brings_its_reason_and_a_question_to_the_requester(office):
    office.reject(APPROVER, await_approval(office), "It is being painted")
    told = office.posts(EMPLOYEE)[-1].words
    assert "It is being painted" in told
    assert "What would you like instead?" in told
    assert bookings(office, "held") == []


def test_the_requester_alone_can_withdraw(office):
    await_approval(office)
    [status] = office.posts(EMPLOYEE).having("decision.withdraw")
    office.press(COLLEAGUE, status, "Withdraw")
    assert states(office) == ["AWAIT_APPROVAL"]
    office.press(EMPLOYEE, status, "Withdraw")
    assert states(office) == ["WITHDRAWN"]
    assert office.cards() == []


def test_a_click_after_a_restart_works(office):
    card = ask_for(office)
    office.restart().confirm(card)
    assert states(office) == ["SUCCEEDED"]


def test_a_correction_replaces_the_card_that_it_corrects(office):
    await_approval(office)
    office.ask(EMPLOYEE, "no, half an hour later", book(office, "boardroom", "14:30", replaces=office.runs()[0].id))
    assert states(office) == ["WITHDRAWN", "AWAIT_CONFIRMATION"]
    assert len(office.cards()) == 1


def test_nobody_replaces_another_persons_request(office):
    ask_for(office)
    office.say(COLLEAGUE, "I mean the other one", book(office, "etna", replaces=office.runs()[0].id))
    assert states(office) == ["AWAIT_CONFIRMATION"]


def test_policy_is_asked_again_at_commit(office):
    card = ask_for(office)
    with office.paused():
        office.confirm(card)
        office.open(scenarios={"booking": {"approvers": "facilities"}})
    assert state_history(office, office.runs()[0])[-2:] == ["APPROVED", "AWAIT_APPROVAL"]
    assert bookings(office) == []
