"""Finds the Slack accounts that a file names, by member ID or by e-mail address."""

import re
import time
from collections.abc import Callable, Collection
from functools import partial
from typing import TypeVar

from bot.contract.refusals import DirectoryDown
from bot.runtime.directory import Directory
from bot.runtime.importing.report import ImportRefused, Report, quoted

MEMBER_ID = re.compile(r"[UW](?=.*\d)[A-Z0-9]{2,20}|[UW][A-Z0-9]{8,10}")
TYPED_MEMBER_ID = re.compile(r"[uw]0[a-z0-9]{2,20}")  # other lower-case ids could be user names
EMAIL = re.compile(r"[^\s<>:;,\"(]{1,64}@[^\s<>:;,\")]{1,255}")
MAX_WAITS = 10  # for one call, at Slack's rate limit
ONE_BY_ONE = 50  # as many addresses as Slack looks up in a minute

Answer = TypeVar("Answer")


def as_member_id(written: str) -> str | None:
    """Return the text as a member ID, if it has the form of one."""
    return written.upper() if MEMBER_ID.fullmatch(written) or TYPED_MEMBER_ID.fullmatch(written.lower()) else None


def ids_by_email(directory: Directory, emails: Collection[str], report: Report) -> dict[str, str]:
    """Return the member ID of each address that Slack knows. For many, the whole workspace is listed instead."""
    if len(emails) <= ONE_BY_ONE:
        asked = {one: patiently(partial(directory.id_by_email, one), quoted(one), report) for one in emails}
        return {email: user_id for email, user_id in asked.items() if user_id}
    found: dict[str, str] = {}
    cursor = ""
    while True:
        report.progress(f"Listing the people in Slack: {len(found):,} so far")
        page, cursor = patiently(partial(directory.emails, cursor), "the workspace's people", report)
        found |= page
        if not cursor:
            return found


def patiently(ask: Callable[[], Answer], about: str, report: Report) -> Answer:
    """Ask Slack, and wait out its rate limit. Any other failure ends the import."""
    waits = 0
    while True:
        try:
            return ask()
        except DirectoryDown as down:
            if not down.retry_after or (waits := waits + 1) > MAX_WAITS:
                mend = "check the token, and that the app has the scope users:read.email"
                raise ImportRefused(f"Slack could not look up {about} ({down}); {mend}") from down
            report.progress(f"Slack asks to wait {down.retry_after.total_seconds():.0f} s")
            time.sleep(down.retry_after.total_seconds())
