"""From what a file calls a booking's owner to a member ID."""

import re
import time

from bot.sdk import Context, DirectoryDown
from bot.skills.booking.importing import columns
from bot.skills.booking.importing.files import File
from bot.skills.booking.importing.report import Fault, Refused, Report, quoted
from bot.skills.booking.importing.tables import read_rows
from bot.skills.booking.importing.values import folded

MEMBER_ID = re.compile(r"[UW](?=.*\d)[A-Z0-9]{2,20}|[UW][A-Z0-9]{8,10}")
TYPED_MEMBER_ID = re.compile(r"[uw]0[a-z0-9]{2,20}")  # in lower case, any other might be a user name
EMAIL = re.compile(r"[^\s<>:;,\"(]{1,64}@[^\s<>:;,\")]{1,255}")
WAITS_FOR_ONE = 10
PROGRESS_EVERY = 50


class Owners:
    def __init__(self, context: Context, names: File | None, report: Report) -> None:
        self._context, self._report = context, report
        self._meant = _meanings(names, report) if names else {}
        self._by_email: dict[str, str | None] = {}

    def member_id(self, written: str) -> str:
        if MEMBER_ID.fullmatch(written) and not self._meant:
            return written
        owner = self._meant.get(_key(written), written)
        if MEMBER_ID.fullmatch(owner) or TYPED_MEMBER_ID.fullmatch(owner.lower()):
            return owner.upper()
        if not owner:
            raise Fault("it names no owner; fill that in, or give --owner")
        if "@" not in (email := _key(owner)):
            raise Fault(f"owner {quoted(owner)} is no member ID or e-mail address; say who that is with --owners")
        if email not in self._by_email:
            self._by_email[email] = self._look_up(email)
        if not (found := self._by_email[email]):
            raise Fault(f"nobody in Slack has the address {quoted(email)}; name another owner with --owners")
        return found

    def _look_up(self, email: str) -> str | None:
        if not self._context.secret("SLACK_BOT_TOKEN"):
            raise Refused(f"looking up {quoted(email)} needs SLACK_BOT_TOKEN; set it, or give owners by member ID")
        if len(self._by_email) % PROGRESS_EVERY == 0:
            self._report.progress(f"Looking up owners in Slack: {len(self._by_email):,} so far")
        waits = 0
        while True:
            try:
                return self._context.member_id(email)
            except DirectoryDown as down:
                if not down.retry_after or (waits := waits + 1) > WAITS_FOR_ONE:
                    mend = "check the token, and that the app has the scope users:read.email"
                    raise Refused(f"Slack could not look up {quoted(email)} ({down}); {mend}") from down
                self._report.progress(f"Slack asks to wait {down.retry_after.total_seconds():.0f} s")
                time.sleep(down.retry_after.total_seconds())


def _meanings(file: File, report: Report) -> dict[str, str]:
    own = Report(report.progress)
    rows = read_rows(file, columns.OWNERS, own)
    meant: dict[str, str] = {}
    for row in rows:
        for name in filter(None, (_key(row["name"]), _key(f"{row['first_name']} {row['last_name']}"))):
            if row["owner"] and _key(meant.setdefault(name, row["owner"])) != _key(row["owner"]):
                own.fault(row.place, f"{quoted(name)} stands for someone else in an earlier row")
    own.refuse_if_faulty(f"These are rows of {file.name}.")
    return meant


def _key(written: str) -> str:
    """An address without the name or `mailto:` around it, or else a name."""
    address = EMAIL.search(name := folded(written))
    return address[0] if address else name
