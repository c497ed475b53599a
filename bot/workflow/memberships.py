"""Keeps the stored members of user groups, and the owners of addresses, in step with Slack.

Only Slack's own list adds a member. An event takes one out at once, and has the list asked for again.
"""

import threading
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta
from typing import TypedDict

from sqlmodel import col, select, update

from bot.contract.actors import STEWARD
from bot.contract.notices import Notice
from bot.contract.refusals import DirectoryDown
from bot.locale import Listing, t
from bot.messaging import outbox
from bot.runtime import audit, delays
from bot.runtime.steward import Job, Steward, Transaction
from bot.workflow import runs
from models.people import MemberList

ASK_AT_MOST_EVERY = timedelta(seconds=3)  # Slack lists user groups 20 times a minute
USERGROUPS_EVERY, ADDRESSES_EVERY, RETRY_AFTER = timedelta(seconds=30), timedelta(minutes=10), timedelta(seconds=10)
ADDRESSES_AT_ONCE = 20
TRUSTED_FOR = timedelta(minutes=2)  # longer than a rate limit lasts
LIST_MAY_LAG = timedelta(minutes=1)  # for so long after a removal, a list that still has the person is not believed
EVENTS_MAY_LAG = timedelta(hours=1)
TELL_ADMINS_AFTER, TELL_ADMINS_EVERY = timedelta(minutes=1), timedelta(days=1)

# One thread of a process asks at a time, and those that waited find the answer stored.
_asking_usergroups, _asking_addresses = threading.Lock(), threading.Lock()


class MemberChange(TypedDict):
    """The latest event about one person in a user group."""

    order: list[float]  # by Slack's clock
    is_removal: bool
    heard_at: float  # by Steward's


def start(steward: Steward) -> None:
    """Ask for what may have changed while Steward was down. Until Slack answers, no stored user group is trusted."""
    if steward.config.member_sources:
        with steward.write() as tx:
            usergroups = update(MemberList).where(col(MemberList.source).in_(tx.config.usergroups))
            tx.session.exec(usergroups.values(trusted_until=tx.now, due_at=tx.now))
        refresh(steward)


def due(tx: Transaction) -> list[str]:
    """Return the user groups and addresses to ask for now, among them any that config has just begun to name."""
    if not (sources := tx.config.member_sources):
        return []
    later = set(tx.session.exec(select(MemberList.source).where(MemberList.due_at > tx.now)))
    return [source for source in sources if source not in later]


def refresh(steward: Steward) -> None:
    """Ask Slack for what is due, unless this process is doing so. Don't call it inside a write."""
    for lock, ask in ((_asking_usergroups, _ask_for_usergroups), (_asking_addresses, _ask_for_addresses)):
        if lock.acquire(blocking=False):
            try:
                with steward.read() as tx:
                    sources = due(tx)
                ask(steward, sources)
            finally:
                lock.release()


def old_usergroups(steward: Steward) -> list[str]:
    """Return the user groups that are worth asking for before a click counts, since an event may be missing."""
    if not (usergroups := steward.config.usergroups):
        return []
    with steward.read() as tx:
        fresh = set(
            tx.session.exec(select(MemberList.source).where(col(MemberList.asked_at) > tx.now - ASK_AT_MOST_EVERY))
        )
    return [usergroup for usergroup in usergroups if usergroup not in fresh]


def refresh_old_usergroups(steward: Steward) -> None:
    with _asking_usergroups:
        _ask_for_usergroups(steward, old_usergroups(steward))


def take_change(
    tx: Transaction, usergroup: str, order: tuple[float, float], added: Collection[str], removed: Collection[str]
) -> None:
    """Take in an event. `order` says when it happened, since events may come late, twice or out of order."""
    row = _row(tx, usergroup)
    changes = {user: last for user, last in row.changes.items() if _age(tx.now, last) < EVENTS_MAY_LAG}
    for user in (*added, *removed):
        if user not in changes or list(order) > changes[user]["order"]:
            changes[user] = MemberChange(order=list(order), is_removal=user in removed, heard_at=tx.now.timestamp())
    row.changes = changes
    if row.members is not None:
        _set_members(tx, row, row.members)
    row.due_at = max(tx.now, row.asked_at + ASK_AT_MOST_EVERY) if row.asked_at else tx.now
    tx.wake(Job.LIST_MEMBERS, "", row.due_at)


def _ask_for_usergroups(steward: Steward, sources: Collection[str]) -> None:
    """Ask for all user groups in one call, if any is among these."""
    usergroups, asked_at = steward.config.usergroups, steward.clock()
    if set(usergroups).isdisjoint(sources):
        return
    try:
        listed = steward.directory.usergroups()
    except DirectoryDown as down:
        _store_failure(steward, usergroups, asked_at, down)
    else:
        _store(steward, {one: listed.get(one) or () for one in usergroups}, asked_at, USERGROUPS_EVERY)


def _ask_for_addresses(steward: Steward, sources: Collection[str]) -> None:
    addresses, asked_at = [source for source in sources if "@" in source], steward.clock()
    owners: dict[str, Sequence[str]] = {}
    try:
        for address in addresses[:ADDRESSES_AT_ONCE]:
            owners[address] = [owner] if (owner := steward.directory.id_by_email(address)) else []
    except DirectoryDown as down:
        _store_failure(steward, addresses[len(owners) :], asked_at, down)
    if owners:
        _store(steward, owners, asked_at, ADDRESSES_EVERY)


def _store(steward: Steward, lists: Mapping[str, Sequence[str]], asked_at: datetime, lasts: timedelta) -> None:
    with steward.write() as tx:
        for source, members in lists.items():
            row = _row(tx, source)
            if row.asked_at and row.asked_at > asked_at and row.trusted_until > tx.now:  # another process asked later
                continue
            _set_members(tx, row, members)
            may_lag = any(_age(asked_at, change) < ASK_AT_MOST_EVERY for change in row.changes.values())
            row.asked_at, row.due_at = asked_at, asked_at + (ASK_AT_MOST_EVERY if may_lag else lasts)
            row.trusted_until = asked_at + max(TRUSTED_FOR, lasts)


def _store_failure(steward: Steward, sources: Sequence[str], asked_at: datetime, down: DirectoryDown) -> None:
    """Keep the lists as they are, and tell the admins if Slack has not answered for some time."""
    with steward.write() as tx:
        rows = [_row(tx, source) for source in sources]
        for row in rows:
            row.asked_at, row.due_at = asked_at, tx.now + (down.retry_after or RETRY_AFTER)
        stuck = [row.source for row in rows if row.trusted_until + TELL_ADMINS_AFTER <= tx.now]
        if stuck and not down.retry_after and not delays.cooldown_end(tx, "members"):
            delays.restart_cooldown(tx, "members", tx.now + TELL_ADMINS_EVERY)
            words = t(
                "Slack does not tell Steward who is behind {sources} ({cause}), so requests may be waiting for them. "
                "`steward doctor` says what to mend.",
                sources=Listing([*stuck]),
                cause=str(down),
            )
            outbox.tell_admins(tx, Notice(words))


def _set_members(tx: Transaction, row: MemberList, listed: Sequence[str]) -> None:
    """Store a list without those who have just been removed, and send the open cards to whoever must have them."""
    gone = {user for user, last in row.changes.items() if last["is_removal"] and _age(tx.now, last) < LIST_MAY_LAG}
    now, before = set(listed) - gone, set(row.members or ())
    if now != before or row.members is None:
        row.members = sorted(now)
        tx.cache.clear()
        groups = [name for name, group in tx.config.groups.items() if row.source in group.sources]
        audit.record(
            tx, STEWARD, "members_changed", groups=groups, added=sorted(now - before), removed=sorted(before - now)
        )
        runs.check_approvals(tx)


def _row(tx: Transaction, source: str) -> MemberList:
    row = tx.session.get(MemberList, source) or MemberList(source=source, trusted_until=tx.now, due_at=tx.now)
    tx.session.add(row)
    return row


def _age(now: datetime, change: MemberChange) -> timedelta:
    return timedelta(seconds=now.timestamp() - change["heard_at"])
