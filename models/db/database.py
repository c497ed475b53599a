"""Connections and transactions, which behave the same on SQLite and PostgreSQL.

There is one writer at a time on both. A write is short and never spans a network call. In return, what it has read
stays true until it commits, so no code needs row locks or a lock order.

A write that names a scope, such as one conversation, promises to change only that scope's own rows, though it may add
others. On PostgreSQL it runs beside other processes' writes in other scopes, which is what lets a second worker help.
"""

import json
import select
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from zlib import crc32

from sqlalchemy import URL, Engine, ExceptionContext, create_engine, event, make_url
from sqlalchemy.exc import DisconnectionError, OperationalError
from sqlalchemy.pool import ConnectionPoolEntry
from sqlmodel import Session

from models.db.nul import without_nul
from models.db.write_lock import WriteLock

WRITER_LOCK = 0x53544557  # any number that no other program on the database uses
WAIT_SECONDS = 60
SILENCE_SECONDS = 15  # after which PostgreSQL takes the lock from a writer that has frozen or vanished

POSTGRESQL_CLIENT = {
    "application_name": "steward",
    "client_encoding": "utf8",
    "connect_timeout": "5",
    "keepalives_idle": "5",
    "keepalives_interval": "5",
    "tcp_user_timeout": str(SILENCE_SECONDS * 1000),
}

# Prefixes of SQLite's error names and PostgreSQL's SQLSTATE codes.
READ_ONLY = ("SQLITE_READONLY", "25006")
OUTAGES = (
    *(f"SQLITE_{name}" for name in ("BUSY", "LOCKED", "IOERR", "FULL", "CANTOPEN", "NOMEM", "PROTOCOL")),
    *("08", "28", "40", "53", "55P03", "57", "58"),  # connection, login, deadlock, resources, lock, shutdown, system
    *READ_ONLY,
)


class DatabaseDown(OperationalError):
    """The database cannot be used just now. The statement is not at fault, so a later try may work."""


class WriteInRead(Exception):
    """Code that may only read has tried to write."""


class Database:
    """The database at one address, with a pool of connections for writing and a pool that can only read."""

    def __init__(self, url: str) -> None:
        address = make_url(url)
        self.is_sqlite = address.get_backend_name() == "sqlite"
        if address.drivername in ("postgres", "postgresql"):
            address = address.set(drivername="postgresql+psycopg")
        defaults = {"timeout": str(WAIT_SECONDS)} if self.is_sqlite else POSTGRESQL_CLIENT
        address = address.set(query={**defaults, **address.query})
        self.engine, self._read_engine = _engine(address, pool_size=2), _engine(address, pool_size=8)
        event.listen(self._read_engine, "connect", self._forbid_writes)
        event.listen(self._read_engine, "handle_error", _raise_write_in_read)
        for engine in (self.engine, self._read_engine):
            event.listen(engine, "handle_error", _raise_database_down)
            event.listen(engine, "checkin", self._close_if_ended)
        self.write_lock, self._has_ended = WriteLock(), False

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
            self.write_lock.take(),
            self.engine.begin() as connection,
            Session(connection, expire_on_commit=False) as session,
        ):
            connection.execution_options(scope=scope)  # for the test office, which checks that the promise is kept
            connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else _begin_on_postgresql(scope))
            yield session
            session.commit()
            if not self.is_sqlite and _is_aborted(connection.connection.driver_connection):
                raise RuntimeError("A database error was caught inside a write, so PostgreSQL stored none of it.")

    def autocommit(self) -> Session:
        """Return a session that holds no lock between statements, and stores each one as it is run."""
        return Session(self.engine, autoflush=False, expire_on_commit=False)

    def close(self) -> None:
        self._has_ended = True
        self.engine.dispose()
        self._read_engine.dispose()

    def _close_if_ended(self, _: object, entry: ConnectionPoolEntry) -> None:
        """Close a connection that another thread, such as the one that renews leases, still used at `close`."""
        if self._has_ended:
            entry.close()

    def _forbid_writes(self, connection: Any, _: object) -> None:
        connection.execute("PRAGMA query_only=ON" if self.is_sqlite else "SET default_transaction_read_only = on")


def _engine(address: URL, pool_size: int) -> Engine:
    engine = create_engine(
        address,
        isolation_level="AUTOCOMMIT",  # a read opens no transaction, and `write` opens its own
        json_serializer=json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode,
        hide_parameters=True,  # an error's text goes to the log, and must not quote a message
        pool_size=pool_size,
        max_overflow=-1,
        pool_use_lifo=True,  # the last connection used has the warmest caches
    )
    if engine.name == "sqlite":
        event.listen(engine, "connect", _make_durable)
    else:
        event.listen(engine, "connect", _limit_waiting)
        event.listen(engine, "checkout", _replace_if_closed)
        event.listen(engine, "before_cursor_execute", _strip_nul, retval=True)
    return engine


def _begin_on_postgresql(scope: str | None) -> str:
    locks = f"pg_advisory_xact_lock({WRITER_LOCK})"
    if scope:  # two scopes with the same hash merely take turns
        own = f"pg_advisory_xact_lock({WRITER_LOCK}, {crc32(scope.encode()) >> 1})"
        locks = f"pg_advisory_xact_lock_shared({WRITER_LOCK}), {own}"
    # At a stricter level, the transaction would see the database as it was before it had the lock.
    return f"BEGIN ISOLATION LEVEL READ COMMITTED; SELECT {locks}"


def _is_aborted(connection: Any) -> bool:
    """Return whether PostgreSQL would answer COMMIT by rolling back, which it does without an error."""
    return bool(connection.info.transaction_status.name == "INERROR")


def _make_durable(connection: Any, _: object) -> None:
    give_up = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            break
        except sqlite3.OperationalError as error:
            # Where two processes switch a new file at once, SQLite refuses one without waiting.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                raise
            time.sleep(0.02)
    for setting in ("synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {setting}")


def _limit_waiting(connection: Any, _: object) -> None:
    seconds = {
        "lock_timeout": WAIT_SECONDS,
        "idle_in_transaction_session_timeout": SILENCE_SECONDS,
        "tcp_user_timeout": SILENCE_SECONDS,
        "tcp_keepalives_idle": 5,
        "tcp_keepalives_interval": 5,
    }
    connection.execute("; ".join(f"SET {name} = '{value}s'" for name, value in seconds.items()))


def _replace_if_closed(connection: Any, *_: object) -> None:
    """Discard a pooled connection that has data to read, since a server writes to an idle one only to close it."""
    poller = select.poll()
    poller.register(connection, select.POLLIN)
    if poller.poll(0):
        raise DisconnectionError


def _strip_nul(_connection: object, _cursor: object, statement: str, values: Any, *_: object) -> tuple[str, Any]:
    return statement, without_nul(values)


def _error_code(failure: ExceptionContext) -> str:
    error = failure.original_exception
    return getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None) or ""


def _raise_write_in_read(failure: ExceptionContext) -> None:
    if _error_code(failure) in READ_ONLY and failure.statement:
        raise WriteInRead(f"This code may only read, unless it opens `context.write()`. It ran: {failure.statement}")


def _raise_database_down(failure: ExceptionContext) -> None:
    code = _error_code(failure)
    could_not_connect = not code and isinstance(failure.sqlalchemy_exception, OperationalError)
    if failure.sqlalchemy_exception and (failure.is_disconnect or could_not_connect or code.startswith(OUTAGES)):
        error = failure.original_exception
        raise DatabaseDown(failure.statement, None, error, connection_invalidated=failure.is_disconnect)
