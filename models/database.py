"""Connections and transactions, the same on SQLite and PostgreSQL.

There is one writer at a time on both. Transactions are short and never span a network call, so that costs
little, and in return whatever a transaction has read stays true until it commits: no row locks, no lock order.
"""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from sqlalchemy import create_engine, event, make_url

from models.session import Session

WRITER_LOCK = 0x53544557  # any number that no other program on the database uses
WAIT_SECONDS = 60


class Database:
    def __init__(self, url: str) -> None:
        address = make_url(url)
        self.is_sqlite = address.get_backend_name() == "sqlite"
        if address.drivername in ("postgres", "postgresql"):
            address = address.set(drivername="postgresql+psycopg")
        self.engine = create_engine(
            address,
            isolation_level="AUTOCOMMIT",  # a read opens no transaction, and `write` opens its own
            connect_args={"timeout": WAIT_SECONDS} if self.is_sqlite else {"connect_timeout": 5},
            json_serializer=partial(json.dumps, ensure_ascii=False, separators=(",", ":")),
            hide_parameters=True,  # an error's text goes to the log, and must not quote a message
            pool_pre_ping=not self.is_sqlite,
            pool_size=8,
            max_overflow=-1,
        )
        if self.is_sqlite:
            event.listen(self.engine, "connect", _make_durable)
        # Threads queue here, where SQLite would have them sleep and poll, and hold no connection meanwhile.
        self._writer = threading.Lock()
        self._writing = threading.local()
        self._begin = "BEGIN IMMEDIATE" if self.is_sqlite else f"BEGIN; SELECT pg_advisory_xact_lock({WRITER_LOCK})"

    def read(self) -> Session:
        """A session in which each statement stands alone. Nothing that it changes is stored."""
        return Session(self.engine, autoflush=False, expire_on_commit=False)

    @contextmanager
    def write(self) -> Iterator[Session]:
        if getattr(self._writing, "now", False):
            raise RuntimeError("a write transaction inside another would wait for itself")
        self._writing.now = True
        try:
            with self._writer, Session(self.engine, expire_on_commit=False) as session:
                session.connection().exec_driver_sql(self._begin)
                yield session
                session.commit()
        finally:
            self._writing.now = False

    def close(self) -> None:
        self.engine.dispose()


def _make_durable(connection: Any, _: object) -> None:
    for setting in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {setting}")
