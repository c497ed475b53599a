"""Connections and transactions, which behave the same on SQLite and PostgreSQL.

There is one writer at a time on both. A write is short and never spans a network call. In return, what it has read
stays true until it commits, so no code needs row locks or a lock order.

A write that names a scope, such as one conversation, promises to change only that scope's own rows, though it may add
others. On PostgreSQL it runs beside other processes' writes in other scopes, which is what lets a second worker help.
"""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import URL, Engine, ExceptionContext, create_engine, event, make_url
from sqlalchemy.exc import OperationalError
from sqlalchemy.pool import ConnectionPoolEntry
from sqlmodel import Session

from models.db import postgresql
from models.db.write_lock import WriteLock

WAIT_SECONDS = 60

# Prefixes of SQLite's error names and PostgreSQL's SQLSTATE codes.
READ_ONLY = ("SQLITE_READONLY", "25006")
OUTAGES = (
    *(f"SQLITE_{name}" for name in ("BUSY", "LOCKED", "IOERR", "FULL", "CANTOPEN", "NOMEM", "PROTOCOL")),
    *("08", "28", "40", "53", "55P03", "57", "58"),  # connection, login, deadlock, resources, lock, shutdown, system
    *READ_ONLY,
)
REASONS = {
    READ_ONLY: "it is read-only",
    ("SQLITE_FULL", "53100"): "its disk is full",
    ("SQLITE_IOERR", "58030"): "its disk is failing or full",
    ("SQLITE_BUSY", "SQLITE_LOCKED", "55P03"): "another process holds its write lock",
}


class DatabaseDown(OperationalError):
    """The database cannot be used just now. The statement is not at fault, so a later try may work."""

    @property
    def reason(self) -> str:
        """Why, in words that name no address or file, and so may be shown to anyone."""
        code = _error_code(self.orig)
        return next((words for codes, words in REASONS.items() if code.startswith(codes)), "it does not answer")


class FailedWrite(NamedTuple):
    at: float  # by `time.monotonic`
    reason: str


class WriteInRead(Exception):
    """Code that may only read has tried to write."""


class Database:
    """The database at one address, with a pool of connections for writing and a pool that can only read."""

    def __init__(self, url: str, wait_seconds: float = WAIT_SECONDS) -> None:
        """`wait_seconds` is how long a write waits for another process's."""
        address, self._wait_seconds = make_url(url), wait_seconds
        self.is_sqlite = address.get_backend_name() == "sqlite"
        if address.drivername in ("postgres", "postgresql"):
            address = address.set(drivername="postgresql+psycopg")
        defaults = {"timeout": str(wait_seconds)} if self.is_sqlite else postgresql.CLIENT_OPTIONS
        address = address.set(query={**defaults, **address.query})
        self.engine, self._read_engine = self._engine(address, read_only=False), self._engine(address, read_only=True)
        self.write_lock, self._has_ended = WriteLock(), False
        self.last_failed_write: FailedWrite | None = None

    @contextmanager
    def read(self) -> Iterator[Session]:
        """Open a session that takes no lock, and raises `WriteInRead` if anything is changed through it."""
        with Session(self._read_engine, expire_on_commit=False) as session:
            yield session
            session.flush()  # so that a pending change raises, and is not dropped

    @contextmanager
    def write(self, scope: str | None = None) -> Iterator[Session]:
        """Wait for the write lock, and open a transaction that commits when the block ends without an error."""
        with (
            self._noting_failure(),
            self.write_lock.take(),
            self.engine.begin() as connection,
            Session(connection, expire_on_commit=False) as session,
        ):
            connection.execution_options(scope=scope)  # for the test office, which checks that the promise is kept
            begin = "BEGIN IMMEDIATE" if self.is_sqlite else postgresql.begin_write(scope, self._wait_seconds)
            connection.exec_driver_sql(begin)
            yield session
            session.commit()
            if not self.is_sqlite and postgresql.is_aborted(connection.connection.driver_connection):
                raise RuntimeError("A database error was caught inside a write, so PostgreSQL stored none of it.")

    def autocommit(self) -> Session:
        """Return a session that holds no lock between statements, and stores each one as it is run."""
        return Session(self.engine, autoflush=False, expire_on_commit=False)

    def close(self) -> None:
        self._has_ended = True
        self.engine.dispose()
        self._read_engine.dispose()

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except DatabaseDown as error:
            self.last_failed_write = FailedWrite(time.monotonic(), error.reason)
            if _error_code(error.orig).startswith(READ_ONLY):
                self.engine.dispose()  # a connection stays read-only after the file is mended, or a failover
            raise

    def _close_if_ended(self, _: object, entry: ConnectionPoolEntry) -> None:
        """Close a connection that another thread, such as the one that renews leases, still used at `close`."""
        if self._has_ended:
            entry.close()

    def _engine(self, address: URL, *, read_only: bool) -> Engine:
        engine = create_engine(
            address,
            isolation_level="AUTOCOMMIT",  # a read opens no transaction, and `write` opens its own
            json_serializer=json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode,
            hide_parameters=True,  # an error's text goes to the log, and must not quote a message
            pool_size=8 if read_only else 2,
            max_overflow=-1,
            pool_use_lifo=True,  # the last connection used has the warmest caches
        )
        if self.is_sqlite:
            event.listen(engine, "connect", partial(_set_up_sqlite, self._wait_seconds, read_only))
        else:
            postgresql.prepare(engine, self._wait_seconds, read_only=read_only)
        if read_only:
            event.listen(engine, "handle_error", _raise_write_in_read)
        event.listen(engine, "handle_error", _raise_database_down)
        event.listen(engine, "checkin", self._close_if_ended)
        return engine


def _set_up_sqlite(wait_seconds: float, read_only: bool, connection: Any, _: object) -> None:
    give_up = time.monotonic() + wait_seconds
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            break
        except sqlite3.OperationalError as error:
            # Where two processes switch a new file at once, SQLite refuses one without waiting.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                raise
            time.sleep(0.02)
    for setting in ("synchronous=FULL", "foreign_keys=ON", f"query_only={read_only}"):
        connection.execute(f"PRAGMA {setting}")


def _error_code(error: BaseException | None) -> str:
    return getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None) or ""


def _raise_write_in_read(failure: ExceptionContext) -> None:
    if _error_code(failure.original_exception) in READ_ONLY and failure.statement:
        raise WriteInRead(f"This code may only read, unless it opens `context.write()`. It ran: {failure.statement}")


def _raise_database_down(failure: ExceptionContext) -> None:
    code = _error_code(failure.original_exception)
    could_not_connect = not code and isinstance(failure.sqlalchemy_exception, OperationalError)
    if failure.sqlalchemy_exception and (failure.is_disconnect or could_not_connect or code.startswith(OUTAGES)):
        error = failure.original_exception
        raise DatabaseDown(failure.statement, None, error, connection_invalidated=failure.is_disconnect)
