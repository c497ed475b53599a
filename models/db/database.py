"""Connections and transactions, the same on SQLite and PostgreSQL.

There is one writer at a time on both. Transactions are short and never span a network call, and in return whatever a
transaction has read stays true until it commits: no row locks, no lock order.

The exception lets workers scale. A write that names a scope, such as one conversation, promises to change only that
scope's own rows and otherwise just to add rows. On PostgreSQL it runs beside other processes' writes in other scopes,
so what it reads of their rows may change before it commits.
"""

import json
import select
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from zlib import crc32

from sqlalchemy import ExceptionContext, create_engine, event, make_url
from sqlalchemy.exc import DisconnectionError, InternalError, OperationalError

from models.db.nul import without_nul
from models.db.write_lock import WriteLock
from models.session import Session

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


class Database:
    def __init__(self, url: str) -> None:
        address = make_url(url)
        self.is_sqlite = address.get_backend_name() == "sqlite"
        if address.drivername in ("postgres", "postgresql"):
            address = address.set(drivername="postgresql+psycopg")
        defaults = {"timeout": str(WAIT_SECONDS)} if self.is_sqlite else POSTGRESQL_CLIENT
        self.engine = create_engine(
            address.set(query={**defaults, **address.query}),
            isolation_level="AUTOCOMMIT",  # a read opens no transaction, and `write` opens its own
            json_serializer=json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode,
            hide_parameters=True,  # an error's text goes to the log, and must not quote a message
            pool_size=8,
            max_overflow=-1,
            pool_use_lifo=True,  # the last connection used has the warmest caches
        )
        if self.is_sqlite:
            event.listen(self.engine, "connect", _make_durable)
        else:
            event.listen(self.engine, "connect", _limit_waiting)
            event.listen(self.engine, "checkout", _replace_if_closed)
            event.listen(self.engine, "before_cursor_execute", _without_nul, retval=True)
            event.listen(self.engine, "handle_error", _as_outage)
        self.write_lock = WriteLock()

    @contextmanager
    def read(self) -> Iterator[Session]:
        """A session in which each statement stands alone. Nothing that it changes is stored."""
        with self.engine.connect() as connection, Session(connection, is_writer=False) as session:
            yield session

    @contextmanager
    def write(self, scope: str | None = None) -> Iterator[Session]:
        with self.write_lock.take(), self.engine.begin() as connection, Session(connection, is_writer=True) as session:
            connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else _begin_on_postgresql(scope))
            yield session
            session.commit()

    def close(self) -> None:
        self.engine.dispose()


def _begin_on_postgresql(scope: str | None) -> str:
    locks = f"pg_advisory_xact_lock({WRITER_LOCK})"
    if scope:  # two with the same hash merely take turns
        own = f"pg_advisory_xact_lock({WRITER_LOCK}, {crc32(scope.encode()) >> 1})"
        locks = f"pg_advisory_xact_lock_shared({WRITER_LOCK}), {own}"
    # At a stricter level, the transaction would see the database as it was before it had the lock.
    return f"BEGIN ISOLATION LEVEL READ COMMITTED; SELECT {locks}"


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
    """All that the server says to an idle connection is goodbye. Listening for that saves a ping's round trip."""
    news = select.poll()
    news.register(connection, select.POLLIN)
    if news.poll(0):
        raise DisconnectionError


def _as_outage(failure: ExceptionContext) -> None:
    """Callers try again after an `OperationalError`, and the driver has another name for being cut off as idle."""
    if failure.is_disconnect and isinstance(failure.sqlalchemy_exception, InternalError):
        raise OperationalError(failure.statement, None, failure.original_exception, connection_invalidated=True)


def _without_nul(_connection: object, _cursor: object, statement: str, values: Any, *_: object) -> tuple[str, Any]:
    return statement, without_nul(values)
