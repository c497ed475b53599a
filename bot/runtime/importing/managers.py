"""Works out from a list of staff who manages whom, by member ID."""

from collections.abc import Iterator, Mapping, Sequence

from sqlmodel import col, select

from bot.runtime.importing.accounts import ids_by_email
from bot.runtime.importing.files import File
from bot.runtime.importing.report import ImportRefused, Report, RowError, quoted
from bot.runtime.importing.staff import OF_MANAGER, OF_PERSON, STAFF, Employee, StaffList
from bot.runtime.importing.tables import Row, read_rows
from bot.runtime.steward import Transaction
from models.people import Person

MAX_PEOPLE = 50_000
LOOP_NAMED = 20

Named = Mapping[Employee, Employee | str | None]  # each person's manager, as `StaffList.manager_of` gives them


def read_managers(tx: Transaction, file: File, report: Report) -> dict[str, str | None]:
    """Return the managers that the file changes, with None for one that it clears, or raise `ImportRefused`."""
    named = _named_managers(file, report)
    ids = _member_ids(tx, named, report)
    managers: dict[str, str | None] = {}
    rows: dict[str, Employee] = {}
    for employee, manager in named.items():
        if not (user_id := ids.get(employee.accounts[0])):
            report.leave_out(employee.location, "nobody in Slack has the address")
            continue
        with report.checking(employee.row.location):
            manager_id = _manager_id(manager, ids, report)
            manager_id = None if manager_id == user_id else manager_id  # as some systems mark the top person
            first = rows.setdefault(user_id, employee)
            if managers.setdefault(user_id, manager_id) != manager_id:
                raise RowError(f"{quoted(employee.accounts[0])} has another manager in {first.row.location}; keep one")
    if named and not (rows or report.errors):
        mend = "check that they are work addresses, and that the app has the scope users:read.email"
        raise ImportRefused(f"Slack knows none of the addresses, such as {next(iter(named)).location}; {mend}")

    stored = dict(tx.session.exec(select(Person.id, Person.manager).where(col(Person.manager).is_not(None))).all())
    for loop in _loops(stored | managers, list(managers)):
        _report_loop(loop, rows, report)
    report.refuse_if_errors()
    changes = {user_id: manager for user_id, manager in managers.items() if manager != stored.get(user_id)}
    for user_id, manager in managers.items():
        if user_id in changes:
            report.stored["cleared" if manager is None else "changed" if user_id in stored else "added"] += 1
        else:
            report.leave_out(rows[user_id].row.location, "already in Steward" if manager else "has no manager")
    return changes


def _named_managers(file: File, report: Report) -> Named:
    rows = file.parsed(read_rows, report, STAFF, MAX_PEOPLE)
    _check_columns(file, rows)
    employees = []
    for row in rows:
        with report.checking(row.location):
            employees.append(Employee.of(row))
    staff, named = StaffList(employees), {}
    for employee in employees:
        with report.checking(employee.row.location):
            if employee.has_left:
                report.leave_out(employee.location, "no longer employed")
            elif employee.accounts:
                named[employee] = staff.manager_of(employee)
            elif written := employee.unreadable_account:
                raise RowError(f"{quoted(written)} is no member ID or e-mail address; write one of those")
            else:
                report.leave_out(employee.location, "has no e-mail address")
    return named


def _check_columns(file: File, rows: Sequence[Row]) -> None:
    """Refuse a table that lacks either side. With no manager's column, it would clear everyone's."""
    for fields, lacking in ((OF_PERSON, "the person's e-mail address or member ID"), (OF_MANAGER, "the manager")):
        if rows and rows[0].cells.keys().isdisjoint(fields):
            raise ImportRefused(f"{file.name} has no column for {lacking}; name the columns, as in {STAFF.example}")


def _member_ids(tx: Transaction, named: Named, report: Report) -> dict[str, str]:
    """Return the member ID of each account that is named, unless Slack does not know the address."""
    accounts = [employee.accounts[0] for employee in named] + [one for one in named.values() if isinstance(one, str)]
    emails = dict.fromkeys(account for account in accounts if "@" in account)
    if emails and not tx.steward.env.get("SLACK_BOT_TOKEN"):
        raise ImportRefused(
            f"looking up {quoted(next(iter(emails)))} needs SLACK_BOT_TOKEN; set it, or give member IDs"
        )
    return {one: one for one in accounts if one not in emails} | ids_by_email(tx.steward.directory, emails, report)


def _manager_id(manager: Employee | str | None, ids: Mapping[str, str], report: Report) -> str | None:
    if manager is None:
        return None
    if isinstance(manager, str):
        if manager not in ids:
            raise RowError(
                f"nobody in Slack has the manager's address {quoted(manager)}; correct it, or empty the cell"
            )
        return ids[manager]
    if manager.has_left or not manager.accounts or manager.accounts[0] not in ids:
        report.note(f"{manager.location} has left or is not in Slack, so those who report to them have no manager.")
        return None
    return ids[manager.accounts[0]]


def _loops(managers: Mapping[str, str | None], starts: Sequence[str]) -> Iterator[list[str]]:
    """Yield each loop that one of these people is in, once."""
    seen, ours = set[str](), set(starts)
    for start in starts:
        path: list[str] = []
        person: str | None = start
        while person and person not in seen:
            seen.add(person)
            path.append(person)
            person = managers.get(person)
        if person and person in path and ours.intersection(loop := path[path.index(person) :]):
            yield loop


def _report_loop(loop: list[str], rows: Mapping[str, Employee], report: Report) -> None:
    first = min((one for one in loop if one in rows), key=lambda one: rows[one].row.location.number)
    in_order = loop[loop.index(first) :] + loop[: loop.index(first)]
    steps = [str(rows[one].location) if one in rows else f"{quoted(one)} as already stored" for one in in_order]
    if steps[LOOP_NAMED:]:
        steps[LOOP_NAMED:] = [f"{len(steps) - LOOP_NAMED:,} more"]
    chain = " → ".join([*steps, quoted(rows[first].accounts[0])])
    report.add_error(rows[first].row.location, f"the managers form a loop, {chain}; change or empty one of them")
