"""One worker at a time for a conversation, a channel or an order. A dead worker's lease runs out."""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import cache, partial
from typing import TypeVar

from sqlalchemy import String, bindparam, text, tuple_
from sqlmodel import UTCDateTime, col, delete, select, update

from bot.runtime.steward import Lease, LeaseLost, Steward, Transaction
from models.leases import IS_HELD, LeaseRow
from models.prepared import Prepared

LENGTH = timedelta(seconds=20)
RENEW_EVERY_SECONDS = 5
TAKEN = Prepared(
    select(LeaseRow.key).where(LeaseRow.key == bindparam("lease"), col(LeaseRow.expires_at) > bindparam("now"))
)
# As text, since the SQL is the same on both databases and SQLAlchemy's way of building it is not.
CLAIM = Prepared(
    text(
        "INSERT INTO leases (key, token, expires_at) VALUES (:lease, :holder, :until) ON CONFLICT (key) "
        "DO UPDATE SET token = :holder, expires_at = :until WHERE leases.expires_at <= :now RETURNING token"
    )
    .bindparams(*(bindparam(name, type_=UTCDateTime()) for name in ("until", "now")))
    .columns(token=String)
)
RELEASE = Prepared(delete(LeaseRow).where(IS_HELD))

log = logging.getLogger(__name__)
Item = TypeVar("Item")
Work = Callable[[], None]
_held: dict[Lease, Steward] = {}  # by this process


@contextmanager
def hold(steward: Steward, key: str) -> Iterator[Lease | None]:
    """Gives the lease, kept alive until the block ends; or None, where another worker has it."""
    with steward.write() as tx:
        lease = _claim(tx, key)
    if lease is None:
        yield None
        return
    with _keeping(steward, lease):
        yield lease


def process_under_lease(
    steward: Steward,
    key: str,
    find: Callable[[Transaction], Item | None],
    take_up: Callable[[Transaction, Lease, Item], Work],
) -> None:
    """Deal with each item that `find` gives, under the lease, until it gives none.

    To save turns as the writer, `find` and `take_up` share the write that claims the lease, and must keep to its
    scope, which is the key. `take_up` gives the rest of the work, whose last write may `release` the lease.
    """
    # Looking again after each release also finds the items whose wake-up came while the lease was taken.
    while _is_worth_claiming(steward, key, find):
        with steward.write(scope=key) as tx:
            if not (item := find(tx)) or not (lease := _claim(tx, key)):
                return
            work = take_up(tx, lease, item)
        with _keeping(steward, lease):
            work()


def release(tx: Transaction, lease: Lease) -> None:
    """Let go as this write commits. Nothing more can be written under the lease after that."""
    tx.session.run(RELEASE, lease=lease.key, holder=lease.token)
    tx.once_committed(partial(_held.pop, lease, None))


def renew_all() -> None:
    """In one write, since a write for each lease would crowd out the work just when there is most of it."""
    held = _held.copy()
    for steward in {id(steward): steward for steward in held.values()}.values():
        own = [(lease.key, lease.token) for lease, holder in held.items() if holder is steward]
        is_own = tuple_(col(LeaseRow.key), col(LeaseRow.token)).in_(own)
        try:
            with steward.write() as tx:
                tx.session.exec(update(LeaseRow).where(is_own).values(expires_at=tx.now + LENGTH))
        except Exception as error:
            log.warning("could not renew %s leases (%s)", len(own), type(error).__name__)


def _is_worth_claiming(steward: Steward, key: str, find: Callable[[Transaction], object]) -> bool:
    """Every sweep wakes all that is due, so under load most wake-ups end here, with no turn as the writer."""
    if steward.stopping.is_set():
        return False
    with steward.read() as tx:
        return bool(find(tx)) and not tx.session.run(TAKEN, lease=key, now=tx.now)


def _claim(tx: Transaction, key: str) -> Lease | None:
    token = tx.session.first(CLAIM, lease=key, holder=secrets.token_hex(8), until=tx.now + LENGTH, now=tx.now)
    return Lease(key, token) if token else None


@contextmanager
def _keeping(steward: Steward, lease: Lease) -> Iterator[None]:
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
