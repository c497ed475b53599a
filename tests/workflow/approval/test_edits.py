import copy

from bot.playground.sample import APPROVER, EMPLOYEE, FACILITIES, SECOND_APPROVER
from tests.workflow.steps import ask_for, await_approval, bookings, states


def later(office, start="16:00", end="17:00"):
    return {"start": office.at(start), "end": office.at(end)}


def test_submitting_the_form_is_a_yes_to_its_values(office):
    assert office.edit(APPROVER, await_approval(office), **later(office)) == {}
    assert bookings(office) == [("boardroom", office.at("16:00"), EMPLOYEE)]
    assert bookings(office, "held") == []


def test_errors_come_back_by_field_and_change_nothing(office):
    assert list(office.edit(EMPLOYEE, ask_for(office), **later(office, "16:00", "15:00"))) == ["end"]
    [run] = office.runs()
    assert run.state == "AWAIT_CONFIRMATION"
    assert run.version == 1


def test_policy_runs_on_the_new_values(office):
    office.edit(EMPLOYEE, ask_for(office), resource_id="boardroom")
    assert states(office) == ["AWAIT_APPROVAL"]
    assert "Boardroom" in office.cards(FACILITIES)[0].words


def test_a_new_anomaly_makes_the_card_ask_again_and_the_old_button_stale(office):
    card = ask_for(office)
    stale = copy.copy(card)
    office.edit(EMPLOYEE, card, **later(office, "03:00", "04:00"))
    assert "⚠" in card.words
    assert "edited after you saw it" in office.confirm(stale).words
    office.confirm(card)
    assert bookings(office) == [("fuji", office.at("03:00"), EMPLOYEE)]


def test_a_stale_form_is_refused(office):
    card = await_approval(office)
    office.press(APPROVER, card, "decision.edit")
    office.edit(SECOND_APPROVER, card, **later(office, "03:00", "04:00"))
    office.submit(office.form(APPROVER), **later(office))
    assert states(office) == ["AWAIT_APPROVAL"]
    assert bookings(office, "held") == [("boardroom", office.at("03:00"), EMPLOYEE)]


def test_an_approver_who_changes_the_subject_sends_it_back(office):
    office.edit(APPROVER, await_approval(office), resource_id="etna")
    assert states(office) == ["AWAIT_CONFIRMATION"]
    office.confirm(office.cards(EMPLOYEE)[0])
    assert bookings(office) == [("etna", office.at("14:00"), EMPLOYEE)]


def test_an_edit_clears_the_other_votes(office):
    office.open(scenarios={"boardroom": {"quorum": 2}})
    card = await_approval(office)
    office.approve(APPROVER, card)
    office.edit(SECOND_APPROVER, card, **later(office))
    assert states(office) == ["AWAIT_APPROVAL"]
    office.approve(APPROVER, card)
    assert states(office) == ["SUCCEEDED"]


def test_a_clash_names_what_is_free_since_a_form_has_no_buttons(office):
    office.confirm(ask_for(office, "etna", APPROVER, at="16:00"))
    assert "Fuji, same time" in office.edit(EMPLOYEE, ask_for(office, "etna"), **later(office))["start"]


def test_a_sensitive_word_typed_into_the_form_is_a_signal_too(office):
    office.open(scenarios={"boardroom": {"on_timeout": "proceed"}})
    office.edit(EMPLOYEE, ask_for(office, "boardroom"), title="The lawsuit")
    assert "⚠" in office.cards(FACILITIES).words
    office.advance(hours=3)
    assert states(office) == ["AWAIT_APPROVAL"]
