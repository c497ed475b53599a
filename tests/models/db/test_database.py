import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import make_url, text
from sqlalchemy.exc import OperationalError

from bot.playground.sample import EMPLOYEE
from models.controls import Control
from models.db.database import Database
from models.migrations import NewerSchema, all_tables, known_revisions, migrate, stored_revision
from tests.workflow.steps import ask_for


@pytest.fixture
def connect(database_url):
    """Each call gives a connection pool of its own, as another process would have."""
    opened = []

    def connect():
        opened.append(Database(database_url))
        return opened[-1]

    yield connect
    for database in opened:
        database.close()


def test_the_migrations_build_just_what_the_tables_declare(connect):
    migrate(database := connect())
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), all_tables()) == []


def test_migrating_one_revision_at_a_time_keeps_what_is_stored(connect):
    first, *later = known_revisions()
    migrate(database := connect(), to=first)
    with database.write() as session:
        session.exec(text("INSERT INTO controls (name, stopped, errors_in_a_row) VALUES ('*', true, 0)"))
    for revision in later:
        migrate(database, to=revision)
    assert stored_revision(database) == known_revisions()[-1]
    with database.read() as session:
        assert session.get(Control, "*").stopped


def test_a_newer_schema_is_refused(connect):
    migrate(database := connect())
    with database.write() as session:
        session.exec(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(NewerSchema, match="9999"):
        migrate(database)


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
def test_only_writes_in_different_scopes_run_side_by_side(connect, monkeypatch, first, second, must_wait):
    monkeypatch.setattr("models.db.database.WAIT_SECONDS", 0.01)
    refusal = pytest.raises(OperationalError, match="lock timeout") if must_wait else nullcontext()
    with connect().write(first), refusal, connect().write(second) as session:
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


def test_a_nul_in_someones_text_loses_nothing(office):
    assert office.say(EMPLOYEE, "odd \0 bytes", "Odd \0 indeed.").words.endswith("indeed.")
    office.confirm(ask_for(office, title="Plan\0ning"))
    assert office.bookings()[0].title.endswith("ning")
