import copy
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.contract.notices import Button, Call, Notice, OpenForm, Press, RunCommand, Visit
from bot.playground.sample import APPROVER, COLLEAGUE, EMPLOYEE, GENERAL, SECOND_APPROVER
from bot.workflow.approval import decisions


def states(office):
    return [run.state for run in office.runs()]


def offer(action):
    return Notice("Pick one", buttons=[Button("Other", action), Button("Go", action)])


def test_a_yes_is_stored_before_its_ack(office, canteen):
    office.actions.press(EMPLOYEE, canteen.order(), "decision.approve")
    assert states(office) == ["APPROVED"]


def test_a_click_after_a_restart_works(office, canteen):
    card = canteen.order()
    canteen.open()
    assert "Lunch is ordered." in office.confirm(card).words


def test_whoever_may_not_press_is_told_privately_and_the_card_stays(office, canteen):
    card = canteen.banquet()
    for button in ("Approve", "Edit", "Reject"):
        office.press(COLLEAGUE, card, button)
    assert [one.words for one in office.ephemerals(COLLEAGUE)] == ["You are not one of the approvers for this."] * 3
    assert card.buttons == ["Approve", "Edit", "Reject", "Ask the requester"]


@pytest.mark.parametrize("change", [{"guest": True}, {"team": "T0OTHER"}, {"deleted": True}])
def test_an_approver_who_is_no_full_member_is_not_served(office, canteen, change):
    vars(office.workspace.people[APPROVER]).update(change)
    assert "only full members" in office.approve(APPROVER, canteen.banquet()).words
    assert "only full members" in office.command(APPROVER, "pending", GENERAL).words
    assert "only full members" in office.home(APPROVER).words
    assert states(office) == ["AWAIT_APPROVAL"]


def test_config_can_let_guests_in(office):
    office.workspace.people[EMPLOYEE].guest = True
    assert "Nothing is waiting" in office.open(allow_guests=True).command(EMPLOYEE, "pending").words


def test_a_decision_made_elsewhere_takes_the_buttons_off_every_copy(office, canteen):
    card = canteen.banquet()
    stale = copy.copy(card)
    [listing] = office.command(APPROVER, "pending")
    [second] = office.press(APPROVER, listing, "Show card")
    office.approve(APPROVER, second)
    assert office.cards() == []
    assert "already settled" in office.approve(SECOND_APPROVER, stale).words


def test_a_timeout_takes_the_buttons_off_the_card(office, canteen):
    card = canteen.order()
    office.advance(minutes=121)
    assert "Decided by timeout" in card.words
    assert card.buttons == []


def test_many_clicks_at_once_are_all_acknowledged_and_one_counts(office, canteen):
    card = canteen.order()
    with ThreadPoolExecutor(24) as pool:
        list(pool.map(lambda _: office.actions.press(EMPLOYEE, card, "Approve"), range(24)))
    office.work()
    assert office.posts(EMPLOYEE).words.count("Lunch is ordered.") == 1


def test_the_requester_rejects_with_one_click(office, canteen):
    office.press(EMPLOYEE, canteen.order(), "Reject")
    assert states(office) == ["REJECTED"]


def test_an_approver_is_asked_why_and_the_requester_sees_it(office, canteen):
    office.press(APPROVER, canteen.banquet(), "Reject")
    assert states(office) == ["AWAIT_APPROVAL"]
    office.submit(office.form(APPROVER), reason="Too <!here> dear")
    assert "Reason: Too &lt;!here&gt; dear" in office.posts(EMPLOYEE)[-1].words


def test_a_receipt_can_be_undone(office, canteen):
    [receipt] = office.confirm(canteen.order())
    office.undo(EMPLOYEE, receipt)
    assert states(office) == ["UNDONE"]


def test_a_double_click_counts_once_and_a_later_press_counts_again(office, canteen, send):
    [message] = send(EMPLOYEE, offer(Call("show_menu")))
    office.press(EMPLOYEE, message, "Go")
    office.clock.advance(seconds=0.4)
    office.press(EMPLOYEE, message, "Go")
    office.clock.advance(minutes=1)
    office.actions.events.retry()
    office.work()
    assert office.posts(EMPLOYEE).words.count("Soup today.") == 1
    assert office.press(EMPLOYEE, message, "Go").words == "Soup today."


def test_a_button_in_a_thread_is_answered_there_and_any_other_directly(office, canteen, send):
    thread = office.actions.say(EMPLOYEE, "lunch?", GENERAL).ts
    send(GENERAL, offer(Call("show_menu")), thread_ts=thread)
    threaded, bare = send(GENERAL, offer(Call("show_menu")))
    assert [(post.channel, post.thread_ts) for post in office.press(EMPLOYEE, threaded, "Go")] == [(GENERAL, thread)]
    [answer] = office.press(EMPLOYEE, bare, "Go")
    assert office.posts(EMPLOYEE) == [answer]


def test_an_ephemeral_answer_to_a_button_in_a_thread_goes_in_that_thread(office, send):
    thread = office.actions.say(EMPLOYEE, "lunch?", GENERAL).ts
    [message] = send(GENERAL, offer(Press("long.gone", "1")), thread_ts=thread)
    [answer] = office.press(EMPLOYEE, message, "Go")
    assert answer.words == "This button no longer works."
    assert answer.thread_ts == thread
    assert answer.only_for == EMPLOYEE


def test_buttons_run_commands_open_forms_and_visit_links(office, canteen, send):
    actions = RunCommand("echo hi"), OpenForm("order_lunch", {"dish": "rice"}), Visit("https://example.com")
    command, form, link = send(EMPLOYEE, *map(offer, actions))
    assert office.press(EMPLOYEE, command, "Go").words == "hi"
    assert office.press(EMPLOYEE, link, "Go") == []
    office.press(EMPLOYEE, form, "Go")
    assert office.form(EMPLOYEE).inputs["dish"]["element"]["initial_value"] == "rice"


def test_a_command_is_answered_privately_with_its_words_decoded(office, canteen):
    [answer] = office.command(EMPLOYEE, "ECHO  R&D @Chen Sample", GENERAL)
    assert answer.words == f"R&amp;D|&lt;@{COLLEAGUE}&gt;"
    assert answer.only_for == EMPLOYEE


def test_a_click_that_breaks_says_so(office, canteen, monkeypatch):
    monkeypatch.setattr(decisions, "approve", lambda *_: 1 / 0)
    assert "Something went wrong" in office.confirm(canteen.order()).words
    assert len(office.cards()) == 1


def test_someone_whom_slack_cannot_describe_is_asked_to_try_again(office):
    office.slack.break_down("users.info")
    assert "try again" in office.command(EMPLOYEE, "pending").words
    assert "Nothing is waiting" in office.command(EMPLOYEE, "pending").words
