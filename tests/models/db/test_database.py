import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext, suppress
from datetime import UTC, datetime
from decimal import Decimal

import pytest
from sqlalchemy import func, make_url, text
from sqlalchemy.exc import DBAPIError, IntegrityError, OperationalError, PendingRollbackError, StatementError
from sqlmodel import insert, select

from models.audit import AuditEntry
from models.controls import Control
from models.conversations import Conversation
from models.db.database import Database, DatabaseDown, WriteInRead
from models.migrations import migrate

WRITE_AND_WAIT = """
import sys, models.db.database
from models.controls import Control

models.db.postgresql.SILENCE_SECONDS = 1
with models.db.database.Database(sys.argv[1]).write() as session:
    session.add(Control(name="late"))
    session.flush()
    print("ready", flush=True)
    input()
"""


def stored_controls(database):
    with database.read() as session:
        return session.exec(select(Control.name, Control.stopped)).all()


def test_racing_read_then_write_loses_no_update(connect, monkeypatch):
    monkeypatch.setenv("PGOPTIONS", "-c default_transaction_isolation=serializable")  # as some servers are set up
    migrate(database := connect())
    with database.write() as session:
        session.add(Control(name="counter"))

    def count(database):
        for _ in range(25):
            with database.write() as session:
                session.get(Control, "counter").errors_in_a_row += 1

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count, [database, database, connect(), connect()]))
    with database.read() as session:
        assert session.get(Control, "counter").errors_in_a_row == 100


@pytest.mark.databases("postgresql")
@pytest.mark.parametrize(
    ("first", "second", "must_wait"),
    [("a", "b", False), ("a", "a", True), ("a", None, True), (None, "a", True), (None, None, True)],
)
def test_only_writes_in_different_scopes_run_side_by_side(connect, first, second, must_wait):
    refusal = pytest.raises(OperationalError, match="lock timeout") if must_wait else nullcontext()
    with connect().write(first), refusal, connect(wait_seconds=0.01).write(second) as session:
        assert session.exec(text("SELECT 1")).one() == (1,)


def test_a_write_that_raises_stores_nothing(connect):
    migrate(database := connect())

    def write_then_fail():
        with database.write() as session:
            session.add(Control(name="half"))
            session.flush()
            raise KeyError

    with pytest.raises(KeyError):
        write_then_fail()
    with database.read() as session:
        assert session.get(Control, "half") is None


def test_merge_inserts_a_row_and_then_replaces_it(connect):
    migrate(database := connect())
    for errors in (1, 2):
        with database.write() as session:
            session.merge(Control(name="booking", errors_in_a_row=errors))
    with database.read() as session:
        assert session.get_one(Control, "booking").errors_in_a_row == 2


@pytest.mark.databases("sqlite")
def test_the_switch_to_wal_waits_for_another_process(connect, database_url, monkeypatch):
    with closing(sqlite3.connect(make_url(database_url).database, isolation_level=None)) as other:
        other.execute("CREATE TABLE first (id)")
        other.execute("BEGIN IMMEDIATE")
        monkeypatch.setattr("models.db.database.time.sleep", lambda _: other.commit())
        with connect().read() as session:
            assert session.exec(text("PRAGMA journal_mode")).one() == ("wal",)


@pytest.mark.databases("postgresql")
def test_a_frozen_writer_loses_the_lock_and_cannot_commit_when_it_resumes(connect, start_script):
    migrate(database := connect())
    frozen = start_script(WRITE_AND_WAIT)
    assert frozen.stdout.readline() == "ready\n"
    frozen.send_signal(signal.SIGSTOP)
    with database.write() as session:
        session.add(Control(name="meanwhile"))
    frozen.send_signal(signal.SIGCONT)
    assert "DatabaseDown" in frozen.communicate("\n", timeout=120)[1]
    with database.read() as session:
        assert session.exec(text("SELECT name FROM controls")).all() == [("meanwhile",)]


@pytest.mark.parametrize(
    "write",
    [
        lambda session: session.add(Control(name="new")),
        lambda session: (session.add(Control(name="new")), session.commit()),
        lambda session: session.exec(insert(Control).values(name="new", stopped=False, errors_in_a_row=0)),
        lambda session: session.connection().exec_driver_sql("DELETE FROM controls"),
        lambda session: session.delete(session.get_one(Control, "old")),
        lambda session: setattr(session.get_one(Control, "old"), "stopped", True),
    ],
    ids=["add", "add-and-commit", "statement", "raw-sql", "delete", "change"],
)
def test_a_write_in_a_read_raises_and_stores_nothing(database, write):
    with database.write() as session:
        session.add(Control(name="old"))
    with pytest.raises(WriteInRead, match="may only read"), database.read() as session:
        write(session)
    assert stored_controls(database) == [("old", False)]


def test_nothing_is_stored_after_a_failure_that_was_swallowed(database):
    def go_on_regardless():
        with database.write() as session:
            session.add(Control(name="twice"))
            session.flush()
            session.expunge_all()
            session.add(Control(name="twice"))
            with suppress(IntegrityError):
                session.flush()
            session.add(Control(name="later"))

    with pytest.raises(PendingRollbackError):
        go_on_regardless()
    assert stored_controls(database) == []


def test_a_value_that_is_not_json_is_refused_and_not_changed(database):
    with pytest.raises((StatementError, TypeError), match="Decimal"), database.write() as session:
        session.add(AuditEntry(at=datetime.now(UTC), actor="U1", action="paid", detail={"amount": Decimal(1)}))


def test_an_error_quotes_no_values(database):
    with database.write() as session:
        session.add(Conversation(id="U1"))
    with pytest.raises(IntegrityError) as failure, database.write() as session:
        session.add(Conversation(id="U1", fingerprint="a secret"))
    assert "secret" not in str(failure.value)


@pytest.mark.parametrize("sql", ["SELECT colour FROM controls", "SELECT 1 FROM nowhere", "SELEKT"])
def test_a_faulty_statement_is_no_outage(database, sql):
    with pytest.raises(DBAPIError) as failure, database.write() as session:
        session.exec(text(sql))
    assert not isinstance(failure.value, DatabaseDown)


def test_a_file_that_another_program_has_locked_is_an_outage(tmp_path):
    with (
        closing(Database(f"sqlite:///{tmp_path}/locked.db?timeout=0")) as database,
        closing(sqlite3.connect(tmp_path / "locked.db")) as other,
    ):
        other.executescript("PRAGMA journal_mode=WAL; BEGIN IMMEDIATE")
        with pytest.raises(DatabaseDown), database.write():
            pass


def test_a_file_that_cannot_be_opened_is_an_outage(tmp_path):
    with pytest.raises(DatabaseDown), Database(f"sqlite:///{tmp_path}/gone/steward.db").read() as session:
        session.exec(select(1))


@pytest.mark.databases("postgresql")
def test_a_connection_that_is_cut_is_an_outage_in_use_and_replaced_when_idle(database, postgres):
    def cut(process):
        postgres.execute(f"SELECT pg_terminate_backend({process}, 5000)")

    own_process = select(func.pg_backend_pid())
    with database.read() as session:
        cut(session.exec(own_process).one())
        with pytest.raises(DatabaseDown) as failure:
            session.exec(own_process)
    assert failure.value.connection_invalidated
    with database.read() as session:
        idle = session.exec(own_process).one()
    cut(idle)
    with database.read() as session:
        assert session.exec(own_process).one() != idle


def test_a_connection_that_is_in_use_at_close_is_closed_afterwards(database_url):
    database = Database(database_url)
    with database.write() as session:
        connection = session.connection().connection.driver_connection
        database.close()
    with pytest.raises(Exception, match="closed"):
        connection.execute("SELECT 1")
