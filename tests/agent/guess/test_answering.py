"""A guess answers where no model can, and what it would change always waits for a yes."""

import pytest

from bot.playground.sample import EMPLOYEE, GENERAL, HELP
from bot.testing.model import failure, text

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
