from bot.playground.sample import EMPLOYEE
from tests.workflow.steps import ask_for


def test_a_nul_in_someones_text_loses_nothing(office):
    assert office.say(EMPLOYEE, "odd \0 bytes", "Odd \0 indeed.").words.endswith("indeed.")
    office.confirm(ask_for(office, title="Plan\0ning"))
    assert office.bookings()[0].title.endswith("ning")
