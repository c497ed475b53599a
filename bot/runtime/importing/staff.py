"""An HR system's list of staff: its columns, and which of its rows a manager's cell refers to."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from bot.locale.text import is_chinese, normalized
from bot.runtime.importing.accounts import EMAIL, as_member_id
from bot.runtime.importing.columns import Columns, heading_key
from bot.runtime.importing.report import FileLocation, RowError, quoted
from bot.runtime.importing.tables import Row

SLACK_ID = "slack id, slack member id, slack user id, member id"
ADDRESS = (
    "work email, work email address, email work, primary work email, email primary work, business email, "
    "company email, email, email address, primary email, mail, e-mail-adresse, "
    "工作邮箱, 工作郵箱, 企业邮箱, 企業郵箱, 公司邮箱, 公司郵箱, 公司信箱, 邮箱, 郵箱, 信箱, "
    "电子邮箱, 電子郵箱, 電子信箱, 电子邮件, 電子郵件, 邮箱地址, 邮件, 郵件"
)
NUMBER = (
    "employee id, employee number, employee no, worker id, staff id, staff number, personnel number, id, "
    "personalnummer, 工号, 工號, 员工编号, 員工編號, 员工号, 編號, 编号"
)
NAME = "full name, name, legal name, display name, last name first name, first name last name, 姓名"
MANAGER = (
    "manager, line manager, direct manager, reporting manager, worker's manager, reports to, reporting to, report to, "
    "supervisor, direct supervisor, vorgesetzter, vorgesetzte, vorgesetzte*r, führungskraft, "
    "直属主管, 直屬主管, 直接主管, 主管, 直属上级, 直屬上級, 直接上级, 直接上級, 上级, 上級, 上级主管, 上級主管, "
    "汇报对象, 匯報對象, 直属经理, 直屬經理, 直属领导"
)
EMPLOYEE = "employee, worker, user, 员工, 員工"

OF_PERSON = ("slack_id", "person", "email", "employee")
OF_MANAGER = ("manager_slack_id", "manager_email", "manager_number", "manager", "manager_name")
LABELS = ("number", "name", "person", "employee")
NOBODY = {"", "na", "nan", "none", "null", "nomanager", "无", "無"}
HAS_LEFT = {"inactive", "terminated", "former", "left", "inaktiv", "离职", "離職", "已离职", "已離職"}
WHOLE_NUMBER = re.compile(r"(\d{1,30})(?:\.0{1,6})?")  # a spreadsheet drops its first zeros, and may add decimals
REMARK = re.compile(r"\(([^()]*)\)")  # as in Workday's "Ann Lee (On Leave) (21001)"


def _of(owners: str, details: str) -> str:
    """Return the headings that join one of each, such as "Manager Email", "Manager's Email" and "E-Mail (Manager)"."""
    pairs = [(owner, detail) for detail in details.split(",") for owner in owners.split(",")]
    return ",".join(f"{owner} {detail},{owner}'s {detail},{detail} {owner}" for owner, detail in pairs)


STAFF = Columns(
    {
        "slack_id": SLACK_ID,
        "person": "person",
        "email": f"{ADDRESS}, {_of(f'person, {EMPLOYEE}', ADDRESS)}",
        "employee": EMPLOYEE,  # a name or an address, or BambooHR's "Employee #"
        "number": NUMBER,
        "name": f"{NAME}, {_of(EMPLOYEE, NAME)}",
        "first_name": "first name, given name, legal first name, first name legal, vorname, 名",
        "preferred_name": "preferred name, preferred first name, nickname, english name, 英文名",
        "last_name": "last name, surname, family name, legal last name, last name legal, nachname, 姓",
        "status": "status, employment status, employee status, 状态, 狀態, 员工状态, 員工狀態, 在职状态, 在職狀態",
        "manager_slack_id": _of(MANAGER, SLACK_ID),
        "manager_email": _of(MANAGER, ADDRESS),
        "manager_number": _of(MANAGER, f"{NUMBER}, number, no"),
        "manager": MANAGER,
        "manager_name": _of(MANAGER, NAME),
    },
    needs=frozenset(OF_PERSON + OF_MANAGER),
    example="person,manager",
)


@dataclass(frozen=True, eq=False)
class Employee:
    """One row of the list."""

    row: Row
    accounts: list[str]  # their member ID and their address, as far as the row has them

    @classmethod
    def of(cls, row: Row) -> Self:
        return cls(row, list(filter(None, map(_account, _account_cells(row)))))

    @property
    def unreadable_account(self) -> str:
        """What stands where the person's account should, for a row that has none."""
        cells = (_account_cells(self.row)[-1], self.row["slack_id"])
        return next((cell for cell in cells if heading_key(cell) not in NOBODY), "")

    @property
    def has_left(self) -> bool:
        return heading_key(self.row["status"]) in HAS_LEFT

    @property
    def location(self) -> FileLocation:
        """The row, with what the file calls the person."""
        called = next(filter(None, [*self.accounts, *self.labels]), "nobody")
        return FileLocation(self.row.location.number, f"{quoted(called)} in {self.row.location}")

    @property
    def labels(self) -> Iterator[str]:
        """The numbers and names by which another row may refer to this one."""
        row = self.row
        yield from (row[name] for name in LABELS if row[name] and row[name].upper() not in self.accounts)
        for first in filter(None, (row["first_name"], row["preferred_name"])):
            yield f"{first} {row['last_name']}".strip()
            if is_chinese(surname_first := row["last_name"] + first):
                yield surname_first


class StaffList:
    """The rows of a file, found by account, by employee number and by name."""

    def __init__(self, employees: Sequence[Employee]) -> None:
        self._by_key: defaultdict[str, dict[Employee, None]] = defaultdict(dict)
        for employee in employees:
            for label in (*employee.accounts, *employee.labels):
                for key in _keys(label):
                    self._by_key[key][employee] = None
        # Where employee numbers look like member IDs, an unknown one must not be taken for an account.
        self._has_lookalikes = any(as_member_id(label) for one in employees for label in one.labels)

    def manager_of(self, employee: Employee) -> Employee | str | None:
        """Return the manager's own row, or their account if they have no row, or None if the row names no manager."""
        row = employee.row
        column = next((name for name in OF_MANAGER if heading_key(row[name]) not in NOBODY), None)
        if column is None:
            return None
        written, account = row[column], _account(row[column])
        if found := self._called(account or written):
            if len({one.accounts[0] if one.accounts else one for one in found}) > 1:
                rows = " and ".join(str(one.row.location) for one in found[:2])
                raise RowError(f"manager {quoted(written)} could be the person in {rows}; write their e-mail address")
            return found[0]
        if account and ("@" in account or column == "manager_slack_id" or not self._has_lookalikes):
            return account
        raise RowError(
            f"manager {quoted(written)} is no name or employee number in this file; "
            "add their row, or write their e-mail address or member ID"
        )

    def _called(self, written: str) -> list[Employee]:
        """Return the rows that the text may refer to. Those who have left count only if nobody else does."""
        numbers = [remark for remark in REMARK.findall(normalized(written)) if any(map(str.isdigit, remark))]
        whole, *without_remarks = _keys(written)
        for key in [whole, *(_keys(number)[0] for number in numbers)] + ([] if numbers else without_remarks):
            if found := self._by_key.get(key):
                return [one for one in found if not one.has_left] or list(found)
        return []


def _account_cells(row: Row) -> list[str]:
    """Return the cells that may hold the person's account. Beside any other, `employee` is a name or a number."""
    return [row[name] for name in ("slack_id", "person", "email") if name in row.cells] or [row["employee"]]


def _account(written: str) -> str | None:
    """Return the member ID or the e-mail address in a cell, without the name or `mailto:` around it."""
    emails = list(dict.fromkeys(EMAIL.findall(normalized(written).lower())))
    if emails[1:]:
        raise RowError(f"{quoted(written)} holds several addresses; keep one")
    return emails[0] if emails else as_member_id(normalized(written))


def _keys(label: str) -> list[str]:
    """Return the label for comparing, as it is and without any remarks. "Lee, Ann" is "Ann Lee", and "007" is "7"."""
    text, keys = normalized(label).casefold(), []
    for one in (text, REMARK.sub("", text)):
        last, _, first = one.partition(",")
        number = WHOLE_NUMBER.fullmatch(key := "".join((first + last).split()))
        keys.append(str(int(number[1])) if number else key)
    return keys
