import json

import pytest

from bot.cli.commands import export
from bot.playground.sample import APPROVER, EMPLOYEE, FACILITIES
from bot.skills.booking.tools.create import CreateBooking
from bot.workflow import runs
from models.runs import Run
from tests.skills.admin.steps import credit
from tests.statements import statements_run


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
    assert (
        head
        == "| Run | Question | Recommendation | Reason | Impact | Outcome | Who | When | Subject | Amount | Currency |"
    )
    assert f"Being painted | {office.workspace.person(APPROVER).name} | 2030-01-07T09:00:00+01:00 |" in row


def test_the_table_of_decisions_leaves_out_what_a_private_run_holds(office, steward):
    office.say(EMPLOYEE, "add call the dentist to my to-do list")
    table = steward("export", "runs", "--format", "md").stdout
    assert "succeeded" in table
    assert "dentist" not in table


@pytest.mark.parametrize(
    ("form", "ending"),
    [
        ("json", '"subject": "SO-7", "amount": "12.50", "currency": "USD"}\n]'),
        ("csv", ",SO-7,12.50,USD"),
        ("md", "| SO-7 | 12.50 | USD |"),
    ],
)
def test_an_exported_run_says_which_order_and_how_much(office, steward, form, ending):
    credit(office.open_shop(), 7, "12.50")
    assert steward("export", "runs", "--format", form).stdout.rstrip().endswith(ending)


def test_an_erased_run_has_no_subject_or_amount(office, steward):
    credit(office.open_shop(), 7, "12.50")
    [run] = office.runs()
    with office.steward.write() as tx:
        runs.erase(tx.session.get_one(Run, run.id))
    [row] = json.loads(steward("export", "runs").stdout)
    assert (row["subject"], row["amount"], row["currency"]) == (None, None, None)


def test_a_private_run_has_no_subject(office, steward, monkeypatch):
    office.ask(EMPLOYEE, "book Fuji tomorrow 9-10am")
    assert json.loads(steward("export", "runs").stdout)[0]["subject"] == "fuji"
    monkeypatch.setattr(CreateBooking, "private", True)
    assert json.loads(steward("export", "runs").stdout)[0]["subject"] is None


def test_export_works_before_the_first_run_and_names_a_misspelling(steward):
    steward("init")
    assert json.loads(steward("export", "bookings").stdout) == []
    assert "did you mean `bookings`" in steward("export", "booking").stderr


def test_no_page_of_runs_needs_a_sort(office, steward, monkeypatch):
    monkeypatch.setattr(export, "PAGE_SIZE", 1)
    office.ask(EMPLOYEE, "book Fuji tomorrow 2-3pm")
    with statements_run() as statements:
        steward("export", "runs")
    pages = [(sql, values) for sql, values in statements if "ORDER BY workflow_runs.created_at" in sql]
    with office.steward.read() as tx:
        plans = [
            tx.session.connection().exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}", values).all() for sql, values in pages
        ]
    assert [[step[-1].split()[0] for step in plan] for plan in plans] == [["SCAN"], ["SEARCH"]]
