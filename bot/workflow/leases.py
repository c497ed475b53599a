"""One worker at a time for a conversation, a channel or an order. A dead worker's lease runs out."""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import cache
from typing import TypeVar

from sqlalchemy import bindparam, tuple_
from sqlmodel import col, delete, select, update

from bot.workflow.steward import Lease, LeaseLost, Steward, Transaction
from models.leases import IS_HELD, LeaseRow

LENGTH = timedelta(seconds=20)
RENEW_EVERY_SECONDS = 5
TAKEN = select(LeaseRow.key).where(LeaseRow.key == bindparam("lease"), col(LeaseRow.expires_at) > bindparam("now"))
RENEW = update(LeaseRow).where(tuple_(col(LeaseRow.key), col(LeaseRow.token)).in_(bindparam("held", expanding=True)))
RELEASE = delete(LeaseRow).where(IS_HELD)

log = logging.getLogger(__name__)
Item = TypeVar("Item")
_held: dict[Lease, Steward] = {}  # by this process


@contextmanager
def hold(steward: Steward, key: str) -> Iterator[Lease | None]:
    """Gives the lease, kept alive until the block ends; or None, where another worker has it."""
    lease = _claim(steward, key)
    if lease is None:
        yield None
        return
    _held[lease] = steward
    _start_renewing()
    try:
        with suppress(LeaseLost):
            yield lease
    finally:
        del _held[lease]
        with steward.write() as tx:
            tx.session.plain(RELEASE, lease=lease.key, holder=lease.token)


def work_through(
    steward: Steward, key: str, find: Callable[[Transaction], Item | None], handle: Callable[[Lease, Item], None]
) -> None:
    """Under the lease, handle each item that `find` gives. `handle` must see to it that the item is not found again."""

    def next_item() -> Item | None:
        with steward.read() as tx:
            return None if steward.stopping.is_set() else find(tx)

    def is_worth_claiming() -> bool:
        """Every sweep wakes all that is due, so under load most wake-ups end here, with no turn as the writer."""
        with steward.read() as tx:
            is_taken = tx.session.plain(TAKEN, lease=key, now=tx.now).first()
            return not (is_taken or steward.stopping.is_set()) and bool(find(tx))

    # Look again after letting go: a wake-up that came meanwhile found the lease taken.
    while is_worth_claiming():
        with hold(steward, key) as lease:
            if lease is None:
                return
            while item := next_item():
                handle(lease, item)


def _claim(steward: Steward, key: str) -> Lease | None:
    with steward.write() as tx:
        row = tx.session.get(LeaseRow, key)
        if row and row.expires_at > tx.now:
            return None
        lease = Lease(key, secrets.token_hex(8))
        if row:
            row.token, row.expires_at = lease.token, tx.now + LENGTH
        else:
            tx.session.append(LeaseRow(key=key, token=lease.token, expires_at=tx.now + LENGTH))
        return lease


def renew_all() -> None:
    """In one write, since a write for each lease would crowd out the work just when there is most of it."""
    held = _held.copy()
    for steward in {id(steward): steward for steward in held.values()}.values():
        own = [(lease.key, lease.token) for lease, holder in held.items() if holder is steward]
        try:
            with steward.write() as tx:
                tx.session.plain(RENEW, held=own, expires_at=tx.now + LENGTH)
        except Exception as error:
            log.warning("could not renew %s leases (%s)", len(own), type(error).__name__)


@cache
def _start_renewing() -> None:
    def keep_renewing() -> None:
        while True:
            time.sleep(RENEW_EVERY_SECONDS)
            renew_all()

    threading.Thread(target=keep_renewing, name="leases", daemon=True).start()
