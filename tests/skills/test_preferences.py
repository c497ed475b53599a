import pytest

from bot.playground.sample import APPROVER, COLLEAGUE, EMPLOYEE, SECOND_APPROVER
from tests.workflow.steps import ask_for, await_approval, book, bookings, states


def test_strict_mode_asks_at_any_level_and_silence_is_no_yes(office):
    office.open(scenarios={"booking": {"level": "L4"}}).command(EMPLOYEE, "Mode  STRICT")
    ask_for(office)
    office.advance(hours=2)
    assert states(office) == ["EXPIRED"]


def test_turning_strict_changes_a_card_that_is_open(office):
    card = ask_for(office)
    office.command(EMPLOYEE, "mode strict")
    assert "expires" in card.words


def test_auto_mode_needs_config_to_allow_it(office):
    assert "off in this office" in office.command(EMPLOYEE, "mode auto").words
    office.open(autonomy={"allow_auto_mode": True}).command(EMPLOYEE, "mode auto")
    office.say(EMPLOYEE, "somewhere to sit", book(office))
    assert len(bookings(office)) == 1


def test_auto_mode_skips_no_approver_and_the_request_can_still_be_withdrawn(office):
    office.open(autonomy={"allow_auto_mode": True}).command(EMPLOYEE, "mode auto")
    [status] = office.say(EMPLOYEE, "the big one", book(office, "boardroom")).having("decision.withdraw")
    assert states(office) == ["AWAIT_APPROVAL"]
    office.press(EMPLOYEE, status, "Withdraw")
    assert states(office) == ["WITHDRAWN"]


def test_a_cover_gets_open_cards_and_new_ones_until_the_date(office):
    await_approval(office, days=5)
    assert "Tue, Jan 8" in office.command(APPROVER, "away @Chen Sample until tomorrow").words
    office.confirm(ask_for(office, "boardroom", days=6))
    first, second = office.cards(COLLEAGUE)
    office.clock.advance(hours=38)
    office.approve(COLLEAGUE, first)
    office.clock.advance(hours=2)
    assert "not one of the approvers" in office.approve(COLLEAGUE, second).words
    assert states(office) == ["SUCCEEDED", "AWAIT_APPROVAL"]


def test_a_cover_never_approves_their_own_request(office):
    office.command(APPROVER, f"away {EMPLOYEE} until Friday")
    office.approve(EMPLOYEE, await_approval(office))
    assert states(office) == ["AWAIT_APPROVAL"]


def test_a_person_and_their_cover_make_no_quorum(office):
    office.open(scenarios={"boardroom": {"quorum": 2}}).command(APPROVER, f"away {COLLEAGUE} 2030-01-20")
    card = await_approval(office)
    office.approve(COLLEAGUE, card)
    office.approve(APPROVER, card)
    assert states(office) == ["AWAIT_APPROVAL"]
    office.approve(SECOND_APPROVER, card)
    assert states(office) == ["SUCCEEDED"]


def test_coming_back_ends_the_cover(office):
    [covered] = office.command(APPROVER, f"away {COLLEAGUE} until Jan 20")
    office.press(APPROVER, covered, "I'm back")
    await_approval(office)
    assert office.cards(COLLEAGUE) == []


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("away until Friday", "Name your cover"),
        (f"away {COLLEAGUE} until someday", "“someday” is no day"),
        (f"away {APPROVER} until Friday", "another full member"),
        ("away U0NOBODY until Friday", "another full member"),
        ("mode lazy", "no mode “lazy”"),
        ("language Klingon", "no language “Klingon”"),
    ],
)
def test_a_command_that_cannot_be_followed_says_why(office, text, why):
    assert why in office.command(APPROVER, text).words


@pytest.mark.parametrize("command", ["away off", f"away {SECOND_APPROVER} until Friday", None])
def test_a_cover_is_told_once_when_it_ends(office, command):
    office.command(APPROVER, f"away {COLLEAGUE} until tomorrow")
    office.command(APPROVER, command) if command else office.advance(days=2)
    office.sweep()
    assert office.posts(COLLEAGUE).words.count(f"You no longer cover for <@{APPROVER}>") == 1


def test_a_chosen_language_outlasts_the_profile_and_the_model_is_told(office):
    card = ask_for(office)
    assert "對你使用繁體中文" in office.command(EMPLOYEE, "language ZH-hant").words
    assert "要預約 Fuji" in card.words
    office.advance(hours=1)
    office.say(EMPLOYEE, "ponder the sphinx")
    assert "has chosen 繁體中文" in office.model.requests[-1]["messages"][-1]["content"][0]["text"]
    assert "speaks English" in office.command(COLLEAGUE, "language").words

    [setting] = office.command(EMPLOYEE, "language")
    assert "speaks English" in office.press(EMPLOYEE, setting, "跟隨 Slack").words
    office.say(EMPLOYEE, "ponder the moon")
    assert "has chosen" not in office.model.requests[-1]["messages"][-1]["content"][0]["text"]
