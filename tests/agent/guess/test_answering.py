"""A guess answers where no model can, and what it would change always waits for a yes."""

import pytest

from bot.playground.sample import EMPLOYEE, GENERAL, HELP
from bot.sdk import Intent, Notice, Skill
from bot.skills.calculator.tool import Calculate
from bot.testing.model import failure, text, use
from tests.workflow.steps import Crash

LOOSE = "any hope of getting Fuji tomorrow 2-3pm, we have visitors"


def booked(office):
    return [(booking.resource_id, booking.start) for booking in office.bookings()]


@pytest.mark.parametrize("level", ["L2", "L3", "L4", "L5"])
def test_no_level_mode_or_timeout_carries_out_a_guess(office, level):
    autonomy = {"allow_auto_mode": True, "ceiling": "L5"}
    office.configure(scenarios={"booking": {"level": level}}, autonomy=autonomy).without_model()
    office.command(EMPLOYEE, "mode auto")
    assert "best guess" in office.ask(EMPLOYEE, LOOSE).words
    office.advance(hours=20)
    assert [run.state for run in office.runs()] == ["EXPIRED"]


def test_a_click_carries_it_out(office):
    office.confirm(office.without_model().ask(EMPLOYEE, LOOSE))
    assert booked(office) == [("fuji", office.at("14:00"))]


def test_a_corrected_guess_still_needs_a_click(office):
    office.configure(scenarios={"booking": {"level": "L4"}}).without_model().ask(EMPLOYEE, LOOSE)
    card = office.ask(EMPLOYEE, "actually make it 4pm")
    assert booked(office) == []
    office.confirm(card)
    assert booked(office) == [("fuji", office.at("16:00"))]


def test_with_a_model_a_loose_write_is_the_models(office):
    assert office.say(EMPLOYEE, LOOSE, "For how many?").words == "For how many?"
    assert office.runs() == []


def test_with_a_model_a_sure_look_up_costs_no_call(office):
    assert "list is empty" in office.say(EMPLOYEE, "read me everything that's left on my to do list").words
    assert office.model.requests == []
    assert office.say(EMPLOYEE, "translate my to do list", "Into what?").words == "Into what?"


@pytest.mark.parametrize("trouble", [failure(), failure(400, "Your credit balance is too low")], ids=["down", "unpaid"])
def test_a_guess_answers_when_the_model_cannot_and_the_model_is_told_later(office, sent, trouble):
    office.model.otherwise = trouble
    card = office.ask(EMPLOYEE, LOOSE)
    office.model.otherwise = text("Fine.")
    office.advance(minutes=5)
    assert office.cards() == [card]
    office.say(EMPLOYEE, "how are things")
    assert office.runs()[0].id in sent()


def test_in_an_outage_a_guess_does_not_wait_behind_what_needs_the_model(office):
    office.model.otherwise = failure()
    assert "slow or down" in office.say(EMPLOYEE, "write me a poem").words
    assert "Fuji" in office.ask(EMPLOYEE, LOOSE).words


def test_a_guess_answers_when_the_days_money_is_spent(office):
    office.open(limits={"person_usd_per_day": 0.01}).say(EMPLOYEE, "hm", text("Yes?").costing(output_tokens=10**5))
    assert "Fuji" in office.ask(EMPLOYEE, LOOSE).words
    assert len(office.model.requests) == 1


def test_with_the_router_off_nothing_is_guessed(office):
    assert "can't read messages" in office.configure(router=False).without_model().say(EMPLOYEE, LOOSE).words


def test_a_wish_for_a_person_opens_a_ticket_only_at_a_click(office):
    [offer] = office.without_model().say(EMPLOYEE, "the printer is broken, could somebody take a look")
    assert office.posts(HELP) == []
    office.press(EMPLOYEE, offer, "Ask a person")
    assert len(office.posts(HELP)) == 1


def test_a_private_guess_in_a_channel_is_answered_in_private(office):
    office.without_model().say(EMPLOYEE, "@Steward give me a nudge at 4 about my payslip", channel=GENERAL)
    assert "payslip" not in office.posts(GENERAL).words
    assert "payslip" in office.cards(EMPLOYEE).words


def test_an_embedding_model_that_is_missing_costs_only_accuracy(office, caplog):
    assert "Fuji" in office.configure(embeddings="./nowhere").without_model().ask(EMPLOYEE, LOOSE).words
    assert "by their words alone" in caplog.text


def test_a_guess_that_was_cut_short_by_a_crash_is_not_done_again_by_the_model(office, monkeypatch):
    def crash(*arguments):
        raise Crash

    office.model.otherwise = failure()
    with monkeypatch.context() as patch:
        patch.setattr("bot.agent.router._note", crash)
        with pytest.raises(Crash):
            office.say(EMPLOYEE, "stick the dry cleaning on my list")
    office.model.otherwise, asked = use("add_todo", text="dry cleaning"), len(office.model.requests)
    office.restart()
    assert [run.state for run in office.runs()] == ["AWAIT_CONFIRMATION"]
    assert len(office.model.requests) == asked
    assert "Fine." in office.say(EMPLOYEE, "how are things", "Fine.").words


@pytest.mark.parametrize("level", ["L0", "L1"])
def test_staff_see_a_guess_only_once_it_is_shared(office, level):
    [ticket] = office.configure(scenarios={"booking": {"level": level}}).without_model().say(EMPLOYEE, LOOSE)
    assert "Fuji" not in office.posts(HELP).words
    office.press(EMPLOYEE, ticket, next(label for label in ticket.buttons if "Share" in label))
    assert "Fuji" in office.posts(HELP).words


def test_a_channel_is_not_told_that_a_list_is_empty(office):
    office.without_model().say(EMPLOYEE, "@Steward I've already called the plumber, tick it off", channel=GENERAL)
    assert "empty" not in office.posts(GENERAL).words
    assert "empty" in office.posts(EMPLOYEE).words


def test_a_choice_shows_the_change_that_its_buttons_make(office):
    office.configure(scenarios={"booking": {"level": "L4"}}).without_model()
    for request in ("book Etna tomorrow 10-11am", "book Fuji tomorrow 2-3pm", "todo: pay Ann", "todo: pay Bob"):
        office.say(EMPLOYEE, request)
    [choice] = office.say(EMPLOYEE, "push my room back half an hour")
    assert choice.buttons == ["Etna, Tue, Jan 8 10:30–11:30", "Fuji, Tue, Jan 8 14:30–15:30"]
    assert "Jan 11" in office.say(EMPLOYEE, "push the due date of my pay to-do to Friday").words


def with_skill(monkeypatch, skill):
    monkeypatch.setattr("bot.cli.setup._load_own_skills", lambda *_: [skill])


def test_a_fallback_of_a_skill_with_no_intents_leaves_a_message_to_a_model_that_is_down(office, monkeypatch):
    with_skill(monkeypatch, Skill("desk", fallback=lambda context, text: Notice("Ask at the desk.")))
    office.model.otherwise = failure()
    assert "I've kept your message" in office.say(EMPLOYEE, "write me a poem").words


def test_a_teams_phrase_comes_before_those_of_reminders_and_memory(office, monkeypatch):
    with_skill(monkeypatch, Skill("desk", phrases=[lambda context, text: Notice("Ask at the desk.")]))
    for request in ("remind me at 3 to call Sam", "remember that I like tea"):
        assert office.say(EMPLOYEE, request).words == "Ask at the desk."
    assert "list is empty" in office.say(EMPLOYEE, "my to-dos").words


def test_a_look_up_that_needs_arguments_is_never_sure(office, monkeypatch):
    class LookUp(Calculate):
        """Look a parcel up."""

        name = "find_parcel"

    examples = ["mailroom parcel status", "parcel in the mailroom", "check the mailroom"]
    with_skill(monkeypatch, Skill("post", tools=[LookUp()], intents=[Intent("find_parcel", examples)]))
    assert office.say(EMPLOYEE, "mailroom parcel status", "Which one?").words == "Which one?"


def test_an_extractor_with_no_examples_is_named(tmp_path):
    (file := tmp_path / "intents.toml").write_text('order_lunch = "get me a sandwich"')
    with pytest.raises(ValueError, match="has no examples for order_lnuch"):
        Intent.read(file, order_lnuch=lambda context, message: None)
