import json

from bot.cli.commands import export
from bot.playground.sample import APPROVER, EMPLOYEE, FACILITIES


def test_runs_are_exported_with_their_states_and_who_decided(office, steward, monkeypatch):
    monkeypatch.setattr(export, "PAGE_SIZE", 1)
    office.confirm(office.ask(EMPLOYEE, "book the Boardroom tomorrow 2-3pm"))
    office.approve(APPROVER, office.cards(FACILITIES)[0])
    office.advance(minutes=1)
    office.ask(EMPLOYEE, "book Fuji tomorrow 9-10am")
    done, waiting = json.loads(steward("export", "runs").stdout)
    assert done["decided_by"] == APPROVER
    assert done["decided_how"] == "person"
    assert done["states"][-1] == "SUCCEEDED"
    assert waiting["state"] == "AWAIT_CONFIRMATION"
    assert waiting["decided_by"] is None
    assert json.loads(steward("export", "bookings").stdout)[0]["start"] == "2030-01-08T14:00:00+01:00"
    assert json.loads(steward("export", "audit").stdout)[0]["at"] == "2030-01-07T09:00:00+01:00"


def test_the_table_of_decisions_says_who_rejected_and_why(office, steward):
    office.confirm(office.ask(EMPLOYEE, "book the Boardroom tomorrow 2-3pm"))
    office.reject(APPROVER, office.cards(FACILITIES)[0], "Being painted")
    head, _, row = steward("export", "runs", "--format", "md").stdout.splitlines()
    assert head == "| Run | Question | Recommendation | Reason | Impact | Outcome | Who | When |"
    assert row.endswith(f"Being painted | {office.workspace.person(APPROVER).name} | 2030-01-07T09:00:00+01:00 |")


def test_the_table_of_decisions_leaves_out_what_a_private_run_holds(office, steward):
    office.say(EMPLOYEE, "add call the dentist to my to-do list")
    table = steward("export", "runs", "--format", "md").stdout
    assert "succeeded" in table
    assert "dentist" not in table


def test_export_works_before_the_first_run_and_names_a_misspelling(steward):
    steward("init")
    assert json.loads(steward("export", "bookings").stdout) == []
    assert "did you mean `bookings`" in steward("export", "booking").stderr
