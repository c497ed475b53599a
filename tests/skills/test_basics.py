import pytest

from bot.contract.notices import Notice
from bot.contract.skill import Command, Skill
from bot.locale import t
from bot.playground.sample import ADMIN, APPROVER, COLLEAGUE, EMPLOYEE, GENERAL

BOARDROOM = "book the Boardroom tomorrow 2-3pm"


def test_help_gathers_each_skills_examples_and_the_commands_that_i_may_use(office):
    registry = office.steward.registry
    registry.skills["plants"] = Skill("plants", examples=[t("Water the ferns")])
    registry.commands["prune"] = Command("prune", lambda *_: Notice("Done"), t("Cut back."), "PLANT", admins_only=True)
    words = office.command(EMPLOYEE, "").words
    assert "Water the ferns" in words
    assert "`/steward pending`" in words
    assert "prune" not in words
    assert "`/steward prune PLANT`: Cut back." in office.command(ADMIN, "Help").words


def test_an_unknown_command_points_to_help(office):
    assert "`/steward help`" in office.command(EMPLOYEE, "hlep").words


def test_pending_lists_only_what_waits_for_me(office):
    office.confirm(office.ask(EMPLOYEE, BOARDROOM))
    [listing] = office.command(APPROVER, "pending")
    assert "1 decision is waiting for you." in listing.words
    assert "Boardroom" in listing.words
    assert office.command(COLLEAGUE, "pending").words == "Nothing is waiting for you."


def test_pending_lets_me_withdraw_what_waits_for_others(office):
    office.confirm(office.ask(EMPLOYEE, BOARDROOM))
    [listing] = office.command(EMPLOYEE, "pending")
    assert "waiting for facilities" in listing.words
    assert "withdrawn" in office.press(EMPLOYEE, listing, "Withdraw").words
    assert office.runs()[0].state == "WITHDRAWN"


def test_what_is_pending_is_never_listed_in_a_channel(office):
    office.confirm(office.ask(EMPLOYEE, BOARDROOM))
    office.say(APPROVER, "@Steward what's pending?", channel=GENERAL)
    assert "Boardroom" in office.posts(APPROVER).words
    assert "Boardroom" not in office.posts(GENERAL).words


@pytest.mark.parametrize(
    ("answer", "messages"),
    [
        ("What Steward can do", ["help", "Hi, what can you do?", "HELP please!", "?"]),
        ("Hello!", ["hi", "Good morning, Steward", "你好"]),
        ("Nothing is waiting", ["What’s pending?", "anything waiting for me", "What is waiting for me?"]),
    ],
)
def test_greetings_and_plain_questions_need_no_model(office, answer, messages):
    for message in messages:
        assert answer in office.say(EMPLOYEE, message).words, message
    assert office.model.requests == []


def test_a_message_that_only_begins_like_one_goes_to_the_model(office):
    for message in ("help me write a toast", "hi, is the roof open?", "what is pending on order 12?"):
        assert office.say(EMPLOYEE, message, "From the model.").words == "From the model."
