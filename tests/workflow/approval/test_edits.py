import copy

import pytest
from sqlmodel import select

from bot.playground.sample import ADMIN, APPROVER, EMPLOYEE, FACILITIES, LEAD, SECOND_APPROVER
from models.audit import AuditEntry
from tests.workflow.steps import ask_for, await_approval, bookings, states


def later(office, start="16:00", end="17:00"):
    return {"start": office.at(start), "end": office.at(end)}


def test_submitting_the_form_is_a_yes_to_its_values(office):
    assert office.edit(APPROVER, await_approval(office), **later(office)) == {}
    assert bookings(office) == [("boardroom", office.at("16:00"), EMPLOYEE)]
    assert bookings(office, "held") == []


def test_errors_come_back_by_field_and_change_nothing(office):
    assert list(office.edit(EMPLOYEE, ask_for(office), **later(office, "16:00", "15:30"))) == ["end"]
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
    errors = office.edit(EMPLOYEE, ask_for(office, "etna"), **later(office))
    assert errors == {"start": "Etna is taken Tue, Jan 8 16:00–17:00, but Fuji is free then."}


def test_a_sensitive_word_typed_into_the_form_is_a_signal_too(office):
    office.open(scenarios={"boardroom": {"on_timeout": "proceed"}})
    office.edit(EMPLOYEE, ask_for(office, "boardroom"), title="The lawsuit")
    assert "⚠" in office.cards(FACILITIES).words
    office.advance(hours=3)
    assert states(office) == ["AWAIT_APPROVAL"]


def test_moving_only_the_start_keeps_the_length(office):
    office.edit(EMPLOYEE, ask_for(office), start=office.at("09:30"))
    assert office.bookings()[0].end == office.at("10:30")


@pytest.mark.parametrize("wider", [{"end": "18:00"}, {"repeat": "FREQ=WEEKLY"}])
def test_an_approver_who_widens_a_booking_sends_it_back(office, wider):
    entries = {name: office.at(value) if name == "end" else value for name, value in wider.items()}
    office.edit(APPROVER, await_approval(office), **entries)
    assert states(office) == ["AWAIT_CONFIRMATION"]
    [card] = office.cards(EMPLOYEE)
    assert f"<@{APPROVER}> changed" in card.words
    office.confirm(card)  # the approver has said yes to this version already
    assert states(office) == ["SUCCEEDED"]


def test_the_receipt_and_the_audit_give_the_old_value_and_the_new(office):
    office.open_shop().confirm(office.ask(EMPLOYEE, "refund order SO-1042"))
    office.edit(LEAD, office.cards(LEAD)[0], amount="100.5")
    change = f"<@{LEAD}> changed Amount from $129.00 to $100.50."
    assert change in office.posts(EMPLOYEE)[-1].words
    assert change in office.command(ADMIN, f"audit {office.runs()[0].id}").words
    assert edit_entry(office)["values"] == {"amount": {"old": "129.00", "new": "100.50"}}


def test_the_audit_log_keeps_no_words_of_an_edit(office):
    office.edit(EMPLOYEE, ask_for(office), title="Leaving drinks")
    assert edit_entry(office) == {"version": 2, "fields": ["title"], "values": {}}


def test_the_audit_does_not_show_an_edit_of_a_private_title(office):
    office.edit(EMPLOYEE, ask_for(office, "boardroom", private=True), title="Redundancies")
    assert "Redundancies" not in office.command(ADMIN, f"audit {office.runs()[0].id}").words


def test_a_title_that_is_made_private_later_is_not_shown_in_an_earlier_edit(office):
    card = ask_for(office, "boardroom")
    office.edit(EMPLOYEE, card, title="Redundancies", attendees="40")
    office.edit(EMPLOYEE, card, private=["on"])
    assert "Redundancies" not in office.command(ADMIN, f"audit {office.runs()[0].id}").words


def test_an_edit_that_brings_a_warning_says_why_it_is_not_approved(office):
    office.edit(EMPLOYEE, ask_for(office), attendees="15")
    assert "not approved yet" in office.form(EMPLOYEE).words
    assert "15 people are coming" in office.form(EMPLOYEE).words


def edit_entry(office):
    with office.steward.read() as tx:
        return tx.session.exec(select(AuditEntry.detail).filter_by(action="edited")).one()
