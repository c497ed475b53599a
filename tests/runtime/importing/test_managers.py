"""`steward import people`, on files as HR systems write them."""

import pytest
from openpyxl import Workbook
from sqlmodel import select

from bot.playground.sample import ADMIN, COLLEAGUE, EMPLOYEE, LEAD
from bot.playground.workspace import Person as SlackPerson
from models.audit import AuditEntry
from models.people import Person
from tests.workflow.approval.test_stages import ask, open_route

CHART = {EMPLOYEE: LEAD, COLLEAGUE: LEAD, LEAD: ADMIN}
HEAD = "person,manager\n"
EXPORTS = {
    "ids and addresses": f"{HEAD}{EMPLOYEE},Luis <LUIS@example.com>\nchen@example.com,{LEAD}\nu0lead,{ADMIN}\n",
    "bamboohr": """Employee #,"Last name, First name",Status,Work Email,Home Email,Reports to
1,"Sample, Ada",Active,ada@example.com,,
2,"Sample, Luis",Active,luis@example.com,l@home.example,Ada Sample
3,"Sample, Emma",Active,emma@example.com,,Luis Sample
4,"Sample, Chen",Active,chen@example.com,,luis  sample
5,"Sample, Luis",Inactive,luis@example.com,,Emma Sample
""",
    "workday": """Worker report,,,
Effective as of 01/07/2030,,,

Employee ID,Worker,Email - Primary Work,Worker's Manager
W1001,Ada Sample,ada@example.com,Ada Sample (W1001)
W1002,Sam Sample (On Leave),luis@example.com,Ada Sample (W1001)
W1003,Sam Sample,emma@example.com,Sam Sample (On Leave) (W1002)
W1004,Chen Sample,chen@example.com,W1002
""",
    "personio": """First name;Last name;Email;Department;Supervisor
Ada;Sample;ada@example.com;Board;-
Luis;Sample;luis@example.com;Sales;Sample, Ada
Emma;Sample;emma@example.com;Sales;Luis Sample
Chen;Sample;chen@example.com;Sales;Luis Sample
""",
    "address before name": """Name,Work Email,Manager,Manager Email
Emma,emma@example.com,Luis,luis@example.com
Chen,chen@example.com,Luis,luis@example.com
Lu,luis@example.com,Ada,ada@example.com
""",
    "chinese": """员工花名册,,,,
工号,姓名,企业邮箱,主管,主管工号
001,王芳,ada@example.com,无,
002,张伟,luis@example.com,王芳,
003,张伟,emma@example.com,张伟,2
004,陈静,chen@example.com,张伟,2.0
""".encode("gb18030"),
}


def stored(office):
    with office.steward.read() as tx:
        return {person.id: person.manager for person in tx.session.exec(select(Person)) if person.manager}


def refusal(cli, content):
    before, done = stored(cli.office), cli.steward("import", "people", cli.save(content))
    assert done.exit_code == 1, done.output
    assert stored(cli.office) == before
    return done.stderr


@pytest.mark.parametrize("export", EXPORTS)
def test_an_hr_export_gives_the_chart(cli, office, export):
    assert "3 managers added" in cli.imports("people", EXPORTS[export])
    assert stored(office) == CHART


def test_a_workbook_is_read_and_a_dry_run_stores_nothing(cli, office):
    workbook = Workbook()
    for row in (["Staff"], ["Employee Number", "Slack ID", "Supervisor ID"], [7, LEAD], [8, EMPLOYEE, 7]):
        workbook.active.append(row)
    assert "It would be: 1 manager added" in cli.imports("people", workbook, "--dry-run")
    assert stored(office) == {}
    cli.imports("people", workbook)
    assert stored(office) == {EMPLOYEE: LEAD}


def test_a_second_import_changes_and_clears_only_its_own_people_and_is_audited(cli, office):
    cli.imports("people", EXPORTS["personio"])
    said = cli.imports("people", f"{HEAD}{EMPLOYEE},{ADMIN}\n{COLLEAGUE},\n{EMPLOYEE},ada@example.com\n")
    assert "1 manager changed, 1 manager cleared" in said
    assert "already in Steward" in cli.imports("people", f"{HEAD}{EMPLOYEE},{ADMIN}\n")
    assert stored(office) == {EMPLOYEE: ADMIN, LEAD: ADMIN}
    with office.steward.read() as tx:
        entries = tx.session.exec(select(AuditEntry.detail).filter_by(action="managers_imported")).all()
    assert entries == [{"managers": CHART}, {"managers": {EMPLOYEE: ADMIN, COLLEAGUE: None}}]


def test_a_loop_is_named_with_its_people_and_rows_also_where_it_closes_with_what_is_stored(cli):
    said = refusal(cli, f"{HEAD}{ADMIN},{LEAD}\nemma@example.com,{LEAD}\n{LEAD},{EMPLOYEE}\n")
    assert f'loop, "emma@example.com" in row 3 → "{LEAD}" in row 4 → "emma@example.com"' in said
    assert ADMIN not in said
    cli.imports("people", EXPORTS["personio"])
    said = refusal(cli, f"{HEAD}{ADMIN},{EMPLOYEE}\n")
    assert f'"{ADMIN}" in row 2 → "{EMPLOYEE}" as already stored → "{LEAD}" as already stored' in said
    cli.imports("people", f"{HEAD}{ADMIN},{EMPLOYEE}\n{EMPLOYEE},\n")  # it opens the loop that it would close


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"person,team\n{EMPLOYEE},Sales\n", "no column for the manager"),
        ("Name,Manager\nEmma,Luis\n", "no column for the person's e-mail address"),
        (f"{HEAD}Emma,{LEAD}\n", 'row 2: "Emma" is no member ID or e-mail address'),
        (f"{HEAD}{EMPLOYEE},Luis\n", 'row 2: manager "Luis" is no name or employee number in this file'),
        (f"id,{HEAD}W1001,{EMPLOYEE},W1002\n", 'manager "W1002" is no name or employee number'),
        (f"id,name,{HEAD}1,Sam,{LEAD},\n2,Emma,{EMPLOYEE},Sam (3)\n", r'manager "Sam (3)" is no name'),
        (f"name,{HEAD}Sam,{LEAD},\nSam,{ADMIN},\nEmma,{EMPLOYEE},Sam\n", "could be the person in row 2 and row 3"),
        (f"{HEAD}{EMPLOYEE},lius@example.com\n", "row 2: nobody in Slack has the manager's address \"lius@"),
        (f"{HEAD}{EMPLOYEE},luis@example.com; ada@example.com\n", "holds several addresses"),
        (f"{HEAD}{EMPLOYEE},{LEAD}\nemma@example.com,{ADMIN}\n", "has another manager in row 2"),
        (f"{HEAD}emma@home.example,\n", "Slack knows none of the addresses"),
    ],
)
def test_what_cannot_be_read_for_sure_is_refused_with_its_cause(cli, content, cause):
    assert cause in refusal(cli, content)


def test_staff_who_are_not_in_slack_are_left_out_by_name(cli, office):
    rows = f"Al,al@example.com,Luis\nBo,,Luis\nLuis,{LEAD},{ADMIN}\nEmma,{EMPLOYEE},Al\n"
    said = cli.imports("people", f"name,email,manager\n{rows}")
    assert 'nobody in Slack has the address ("al@example.com" in row 2)' in said
    assert 'has no e-mail address ("Bo" in row 3)' in said
    assert "those who report to them have no manager" in said
    assert stored(office) == {LEAD: ADMIN}


def test_thousands_of_addresses_take_a_few_calls(cli, office):
    office.workspace.add(*(SlackPerson(f"U0N{n}", f"N {n}", f"N{n}@example.com") for n in range(5000)))
    cli.imports("people", HEAD + "".join(f"n{n}@example.com,n{n // 2}@example.com\n" for n in range(5000)))
    assert stored(office) == {f"U0N{n}": f"U0N{n // 2}" for n in range(1, 5000)}
    assert len(office.slack.called("users.list")) == 11
    assert office.slack.called("users.lookupByEmail") == []


def test_a_waiting_request_goes_to_the_new_manager(cli, office):
    ask(open_route(office, manager=None))
    cli.imports("people", f"{HEAD}{EMPLOYEE},{COLLEAGUE}\n")
    office.sweep()
    assert office.cards(COLLEAGUE)
