"""What Steward sets on its connections to PostgreSQL, whether they are direct or go through a pooler.

A pooler in transaction mode, such as PgBouncer, gives each transaction any of its server connections. Whatever is left
on one, such as a setting or a prepared statement, reaches other clients, and is missing at the next transaction.
"""

import select
from typing import Any
from zlib import crc32

from sqlalchemy import Engine, event
from sqlalchemy.exc import DisconnectionError

from models.db.nul import without_nul

WRITER_LOCK = 0x53544557  # any number that no other program on the database uses
SILENCE_SECONDS = 15  # after which PostgreSQL takes the lock from a writer that has frozen or vanished

CLIENT_OPTIONS = {
    "application_name": "steward",
    "client_encoding": "utf8",
    "connect_timeout": "5",
    "keepalives_idle": "5",
    "keepalives_interval": "5",
    "tcp_user_timeout": str(SILENCE_SECONDS * 1000),
}


def prepare(engine: Engine, wait_seconds: float, *, read_only: bool) -> None:
    """Have the engine set up each connection that it opens."""

    def set_up(connection: Any, _: object) -> None:
        if _is_pooled(connection):
            connection.prepare_threshold = None
            if read_only:
                connection.cursor_factory = _read_only(connection.cursor_factory)
            return
        settings = {
            "lock_timeout": f"{wait_seconds}s",
            "tcp_user_timeout": f"{SILENCE_SECONDS}s",
            "tcp_keepalives_idle": "5s",
            "tcp_keepalives_interval": "5s",
        } | ({"default_transaction_read_only": "on"} if read_only else {})
        connection.execute("; ".join(f"SET {name} = '{value}'" for name, value in settings.items()))

    event.listen(engine, "connect", set_up)
    event.listen(engine, "checkout", _replace_if_closed)
    event.listen(engine, "before_cursor_execute", _strip_nul, retval=True)


def begin_write(scope: str | None, wait_seconds: float) -> str:
    """Return the SQL that opens a write and takes its locks. All of it ends with the transaction."""
    locks = f"pg_advisory_xact_lock({WRITER_LOCK})"
    if scope:  # two scopes with the same hash merely take turns
        own = f"pg_advisory_xact_lock({WRITER_LOCK}, {crc32(scope.encode()) >> 1})"
        locks = f"pg_advisory_xact_lock_shared({WRITER_LOCK}), {own}"
    return (
        # At a stricter level, the transaction would see the database as it was before it had the lock.
        "BEGIN ISOLATION LEVEL READ COMMITTED; "
        f"SET LOCAL lock_timeout = '{wait_seconds}s'; "
        f"SET LOCAL idle_in_transaction_session_timeout = '{SILENCE_SECONDS}s'; "
        f"SELECT {locks}"
    )


def is_aborted(connection: Any) -> bool:
    """Return whether PostgreSQL would answer COMMIT by rolling back, which it does without an error."""
    return bool(connection.info.transaction_status.name == "INERROR")


def _is_pooled(connection: Any) -> bool:
    """Return whether a pooler is in between. It makes up the process id that a client is given as it connects."""
    return bool(connection.execute("SELECT pg_backend_pid()").fetchone()[0] != connection.info.backend_pid)


def _read_only(cursor: Any) -> type:
    """Return a cursor class that runs each statement in a read-only transaction of its own, in one round trip.

    One transaction for a whole read would keep a server connection from others, even from a write inside that read.
    """

    def guarded(run: Any, self: Any, *given: Any, **named: Any) -> Any:
        with self.connection.pipeline():
            cursor(self.connection).execute("SELECT set_config('transaction_read_only', 'on', true)")
            return run(self, *given, **named)

    class ReadOnlyCursor(cursor):  # type: ignore[misc]  # the driver is an extra, so it is not imported here
        def execute(self, *given: Any, **named: Any) -> Any:
            return guarded(cursor.execute, self, *given, **named)

        def executemany(self, *given: Any, **named: Any) -> Any:
            return guarded(cursor.executemany, self, *given, **named)

    return ReadOnlyCursor


def _replace_if_closed(connection: Any, *_: object) -> None:
    """Discard a pooled connection that has data to read, since a server writes to an idle one only to close it."""
    poller = select.poll()
    poller.register(connection, select.POLLIN)
    if poller.poll(0):
        raise DisconnectionError


def _strip_nul(_connection: object, _cursor: object, statement: str, values: Any, *_: object) -> tuple[str, Any]:
    return statement, without_nul(values)
