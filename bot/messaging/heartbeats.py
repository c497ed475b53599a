"""Heartbeats: each process records that it is alive, and the workers tell the admins if beat stops."""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlmodel import col, delete, func, select

from bot.contract import actors
from bot.contract.notices import Notice
from bot.locale import t
from bot.messaging import outbox
from bot.runtime import audit
from bot.runtime.steward import Steward, Transaction
from models.db.database import DatabaseDown
from models.operations import Heartbeat

BEAT = "beat"
EVERY = timedelta(seconds=15)
SILENCE = 3 * EVERY  # after which a process counts as stopped
IS_WORKER = col(Heartbeat.name).startswith("worker:")
IS_LISTENER = col(Heartbeat.name).startswith("listener:")
LISTENER_EVERY_SECONDS = 5
FAILURE_COUNTS_SECONDS = 10  # a small write may fit where a message did not, so one success proves little
LONGEST_WRITE_SECONDS = 20  # longer than PostgreSQL leaves the lock with a frozen writer

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Vitals:
    """Whether beat is alive, and how many workers and listeners are."""

    beat_age: timedelta | None  # none before its first tick
    beat_is_alive: bool
    workers: int
    listeners: int
    disconnected: int  # listeners that have no Socket Mode connection


def vitals(tx: Transaction) -> Vitals:
    at = _last_tick(tx)
    age = max(tx.now - at, timedelta()) if at else None
    is_alive = col(Heartbeat.at) > tx.now - SILENCE
    workers = tx.session.exec(select(func.count()).where(IS_WORKER, is_alive)).one()
    cut_off = tx.session.exec(select(Heartbeat.missed).where(IS_LISTENER, is_alive)).all()
    return Vitals(age, age is not None and age < _longest_silence(tx.steward), workers, len(cut_off), sum(cut_off))


class Ticks:
    """Records beat's heartbeat, once in each period however often it is called."""

    def __init__(self, steward: Steward) -> None:
        self._steward = steward
        self._stored_at: datetime | None = None

    def record(self) -> None:
        if self._stored_at and abs(self._steward.clock() - self._stored_at) < EVERY:
            return
        with _ignoring_outage(), self._steward.write() as tx:
            beat = _row(tx, BEAT)
            if beat.missed:
                audit.record(tx, actors.STEWARD, "beat_returned")
                outbox.tell_admins(tx, Notice(t("Beat is running again. Whatever fell due is being caught up.")))
            beat.at, beat.missed = tx.now, False
            self._stored_at = tx.now


class _Recorder:
    """Keeps one process's row among the heartbeats."""

    def __init__(self, steward: Steward, role: str) -> None:
        self._steward = steward
        self._name = f"{role}:{secrets.token_hex(4)}"

    def leave(self) -> None:
        with _ignoring_outage(), self._steward.write() as tx:
            tx.session.exec(delete(Heartbeat).where(col(Heartbeat.name) == self._name))


class Watch(_Recorder):
    """Records a worker's heartbeat, and checks beat's.

    It counts how often it has seen the same heartbeat, and does not go by that heartbeat's age. So neither a fresh
    start nor a clock that jumps or differs between machines raises a false alarm.
    """

    def __init__(self, steward: Steward) -> None:
        super().__init__(steward, "worker")
        self._seen: datetime | None = None
        self._looks = 0

    def look(self) -> None:
        looks, self._looks = self._looks, 0  # while the database is away, beat cannot write either
        with _ignoring_outage(), self._steward.write() as tx:
            _row(tx, self._name).at = tx.now
            long_gone = col(Heartbeat.at) < tx.now - timedelta(days=1)
            tx.session.exec(delete(Heartbeat).where(IS_WORKER | IS_LISTENER, long_gone))
            tick = _last_tick(tx)
            unchanged = looks if tick == self._seen else 0
            if unchanged * EVERY >= _longest_silence(self._steward):
                _raise_alarm(tx)
            self._seen, self._looks = tick, unchanged + 1


class Health(_Recorder):
    """Records a listener's heartbeat, which also shows whether the database takes writes."""

    def __init__(self, steward: Steward, socket_problem: Callable[[], str | None] = lambda: None) -> None:
        super().__init__(steward, "listener")
        self._socket_problem = socket_problem
        self._writing_since: float | None = None

    def look(self) -> None:
        self._writing_since = time.monotonic()
        try:
            with _ignoring_outage(), self._steward.write() as tx:
                row = _row(tx, self._name)
                row.at, row.missed = tx.now, bool(self._socket_problem())
        finally:
            self._writing_since = None

    def problems(self) -> Iterator[str]:
        """Yield why this listener cannot take a message. It waits for nothing, and names no address."""
        now, since, failed = time.monotonic(), self._writing_since, self._steward.database.last_failed_write
        if failed and now - failed.at < FAILURE_COUNTS_SECONDS:
            yield f"the database takes no writes: {failed.reason}"
        elif since is not None and now - since > LONGEST_WRITE_SECONDS:
            yield f"the database takes no writes: one has waited {now - since:.0f} s, as for a lock that is held"
        if cause := self._socket_problem():
            yield f"Socket Mode is not connected: {cause}"


def watching(steward: Steward) -> AbstractContextManager[None]:
    """Run a `Watch` in a thread until the block ends."""
    return recording(Watch(steward), EVERY.total_seconds())


@contextmanager
def recording(recorder: Watch | Health, seconds: float = LISTENER_EVERY_SECONDS) -> Iterator[None]:
    """Store a heartbeat so often, from a thread, until the block ends."""
    done = threading.Event()

    def keep_looking() -> None:
        recorder.look()
        while not done.wait(seconds):
            recorder.look()
        recorder.leave()

    thread = threading.Thread(target=keep_looking, name="heartbeat", daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join(2)  # a database that is away must not hold up the stop


def _raise_alarm(tx: Transaction) -> None:
    beat = _row(tx, BEAT)
    if not beat.missed:
        beat.missed = True
        audit.record(tx, actors.STEWARD, "beat_missed")
        words = t(
            "Beat has stopped, so deadlines, reminders and retries are waiting. Nothing is lost. "
            "Start steward beat again, or run steward doctor."
        )
        outbox.tell_admins(tx, Notice(words))


def _longest_silence(steward: Steward) -> timedelta:
    return SILENCE + steward.config.decisions.sweep


def _last_tick(tx: Transaction) -> datetime | None:
    return tx.session.exec(select(Heartbeat.at).where(Heartbeat.name == BEAT)).first()


def _row(tx: Transaction, name: str) -> Heartbeat:
    row = tx.session.get(Heartbeat, name) or Heartbeat(name=name)
    tx.session.add(row)
    return row


@contextmanager
def _ignoring_outage() -> Iterator[None]:
    try:
        yield
    except DatabaseDown as error:
        log.warning("the database took no heartbeat: %s", error.reason)
