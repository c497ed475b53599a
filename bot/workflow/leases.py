"""One worker at a time for a conversation, a channel or an order. A dead worker's lease runs out."""

import logging
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import TypeVar

from sqlalchemy.exc import DBAPIError
from sqlmodel import delete, update

from bot.workflow.steward import Lease, LeaseLost, Steward, Transaction
from models.leases import IS_HELD, LeaseRow

LENGTH = timedelta(seconds=20)
RENEW_EVERY_SECONDS = 5
RENEW, RELEASE = update(LeaseRow).where(IS_HELD), delete(LeaseRow).where(IS_HELD)

log = logging.getLogger(__name__)
Item = TypeVar("Item")


@contextmanager
def hold(steward: Steward, key: str) -> Iterator[Lease | None]:
    """Gives the lease, kept alive until the block ends; or None, where another worker has it."""
    lease = _claim(steward, key)
    if lease is None:
        yield None
        return
    done = threading.Event()
    threading.Thread(target=_renew_until, args=(done, steward, lease), name=f"lease {key}", daemon=True).start()
    try:
        with suppress(LeaseLost):
            yield lease
    finally:
        done.set()
        with steward.write() as tx:
            tx.session.plain(RELEASE, lease=lease.key, holder=lease.token)


def work_through(
    steward: Steward, key: str, find: Callable[[Transaction], Item | None], handle: Callable[[Lease, Item], None]
) -> None:
    """Under the lease, handle each item that `find` gives. `handle` must see to it that the item is not found again."""

    def next_item() -> Item | None:
        with steward.read() as tx:
            return None if steward.stopping.is_set() else find(tx)

    # Look again after letting go: a wake-up that came meanwhile found the lease taken.
    while next_item():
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


def _renew_until(done: threading.Event, steward: Steward, lease: Lease) -> None:
    while not done.wait(RENEW_EVERY_SECONDS):
        try:
            with steward.write() as tx:
                tx.session.plain(RENEW, lease=lease.key, holder=lease.token, expires_at=tx.now + LENGTH)
        except DBAPIError:
            log.warning("could not renew the lease on %s", lease.key)
