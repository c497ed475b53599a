"""Leases, which let one worker at a time work on a conversation, a channel or an order.

A process renews its leases for as long as it lives. If it dies they expire, and another worker takes over.
"""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from functools import cache, partial
from typing import TypeVar

from sqlalchemy import bindparam, func, text, tuple_
from sqlmodel import UTCDateTime, col, delete, select, update

from bot.runtime.steward import IS_HELD, Lease, LeaseLost, Steward, Transaction
from models.leases import LeaseRow

LENGTH = timedelta(seconds=20)
RENEW_EVERY_SECONDS = 5
EXPIRY = select(LeaseRow.expires_at).where(LeaseRow.key == bindparam("lease"))
# As text, since the SQL is the same on both databases and SQLAlchemy's way of building it is not.
CLAIM = text(
    "INSERT INTO leases (key, token, expires_at) VALUES (:lease, :holder, :until) ON CONFLICT (key) "
    "DO UPDATE SET token = :holder, expires_at = :until WHERE leases.expires_at <= :now RETURNING token"
).bindparams(*(bindparam(name, type_=UTCDateTime()) for name in ("until", "now")))
RELEASE = delete(LeaseRow).where(IS_HELD)
DATABASE_TIME = select(func.clock_timestamp(type_=UTCDateTime()))

log = logging.getLogger(__name__)
Item = TypeVar("Item")
Work = Callable[[], None]
_held: dict[Lease, Steward] = {}  # by this process


@contextmanager
def hold(steward: Steward, key: str) -> Iterator[Lease | None]:
    """Claim the key's lease until the block ends. Give None if another worker has it."""
    with steward.write() as tx:
        lease = _claim(tx, key)
    if lease is None:
        yield None
        return
    with _keep_alive(steward, lease):
        yield lease


def process_under_lease(
    steward: Steward,
    key: str,
    find: Callable[[Transaction], Item | None],
    begin: Callable[[Transaction, Lease, Item], Work],
) -> None:
    """Process each item that `find` returns, under the key's lease, until it returns none.

    To save a commit, `find` and `begin` run in the write that claims the lease, whose scope is the key. `begin`
    returns the rest of the work, which may `release` the lease in its last write.
    """
    # Looking again after each release also finds the items whose wake-up came while the lease was taken.
    while _is_worth_claiming(steward, key, find):
        with steward.write(scope=key) as tx:
            if not (item := find(tx)) or not (lease := _claim(tx, key)):
                return
            work = begin(tx, lease, item)
        with _keep_alive(steward, lease):
            work()


def is_taken(tx: Transaction, key: str) -> bool:
    """Return whether a worker holds the key's lease."""
    expires_at = tx.execute(EXPIRY, lease=key).scalar()
    return expires_at is not None and expires_at > _now(tx)


def release(tx: Transaction, lease: Lease) -> None:
    """Release the lease when this write commits. Nothing can be written under it after that."""
    tx.execute(RELEASE, lease=lease.key, holder=lease.token)
    tx.after_commit.append(partial(_held.pop, lease, None))


def renew_all() -> None:
    """Extend all of this process's leases in one write, so that renewing does not crowd out the work."""
    held = _held.copy()
    for steward in {steward.database: steward for steward in held.values()}.values():
        own = [(lease.key, lease.token) for lease, holder in held.items() if holder.database is steward.database]
        is_own = tuple_(col(LeaseRow.key), col(LeaseRow.token)).in_(own)
        try:
            with steward.write() as tx:
                tx.session.exec(update(LeaseRow).where(is_own).values(expires_at=_now(tx) + LENGTH))
        except Exception as error:
            log.warning("could not renew %s leases (%s)", len(own), type(error).__name__)


def _now(tx: Transaction) -> datetime:
    """Return the time by PostgreSQL's clock, so that a host whose own is fast takes no live lease."""
    return tx.now if tx.steward.database.is_sqlite else tx.session.exec(DATABASE_TIME).one()


def _is_worth_claiming(steward: Steward, key: str, find: Callable[[Transaction], object]) -> bool:
    """Check without the write lock whether there is work. Under load, most of the sweep's wake-ups end here."""
    if steward.stopping.is_set():
        return False
    with steward.read() as tx:
        return bool(find(tx)) and not is_taken(tx, key)


def _claim(tx: Transaction, key: str) -> Lease | None:
    now = _now(tx)
    token = tx.execute(CLAIM, lease=key, holder=secrets.token_hex(8), until=now + LENGTH, now=now).scalar()
    return Lease(key, token) if token else None


@contextmanager
def _keep_alive(steward: Steward, lease: Lease) -> Iterator[None]:
    """Have the lease renewed while the block runs, and release it afterwards. Losing it ends the block quietly."""
    _held[lease] = steward
    _start_renewing()
    try:
        with suppress(LeaseLost):
            yield
    finally:
        if _held.pop(lease, None):
            with steward.write() as tx:
                release(tx, lease)


@cache
def _start_renewing() -> None:
    def keep_renewing() -> None:
        while True:
            time.sleep(RENEW_EVERY_SECONDS)
            renew_all()

    threading.Thread(target=keep_renewing, name="leases", daemon=True).start()
