"""Steward behind a real PgBouncer in transaction mode."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import text
from sqlmodel import insert, select

from bot.playground.sample import EMPLOYEE
from models.controls import Control
from models.db.database import Database, DatabaseDown, WriteInRead
from models.migrations import migrate
from tests.servers import PgBouncer

pytestmark = pytest.mark.databases("postgresql")
ROW = {"name": "new", "stopped": False, "errors_in_a_row": 0}


@pytest.fixture
def pgbouncer(postgres):
    with PgBouncer(postgres) as server:
        yield server


@pytest.fixture
def database_url(database_url, pgbouncer):
    return pgbouncer.in_front_of(database_url)


def test_an_office_migrates_and_books(office, database_url):
    office.open({"STEWARD_DATABASE_URL": database_url})
    for hour in range(1, 8):  # often enough for the driver to want its statements prepared
        office.confirm(office.ask(EMPLOYEE, f"book Fuji tomorrow {hour}-{hour + 1}pm"))
    assert len(office.bookings()) == 7


def test_racing_reads_and_writes_lose_no_update(connect):
    migrate(database := connect())
    with database.write() as session:
        session.add(Control(name="counter"))

    def count(database):
        for _ in range(15):
            with database.read() as outer:
                outer.exec(select(Control)).all()
                with database.write() as session:
                    session.get(Control, "counter").errors_in_a_row += 1

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count, [database, database, connect(), connect()]))
    with database.read() as session:
        assert session.get(Control, "counter").errors_in_a_row == 60


@pytest.mark.parametrize("rows", [ROW, [ROW, ROW | {"name": "newer"}]], ids=["one", "many"])
def test_a_read_cannot_write_and_goes_on_reading(connect, rows):
    migrate(database := connect())
    with pytest.raises(WriteInRead), database.read() as session:
        session.connection().execute(insert(Control), rows)
    with database.read() as session:
        assert session.exec(select(Control)).all() == []


def test_nothing_is_left_on_a_server_connection(connect, postgres, database_url):
    migrate(database := connect())
    with database.read() as session:
        for _ in range(12):
            session.exec(select(Control)).all()
    left = """SELECT name FROM pg_settings WHERE source = 'session' AND name NOT IN ('application_name', 'TimeZone')
        UNION SELECT name FROM pg_prepared_statements UNION SELECT mode FROM pg_locks WHERE locktype = 'advisory'"""
    with postgres.driver.connect(database_url) as one, postgres.driver.connect(database_url) as other:
        assert one.execute(left).fetchall() + other.execute(left).fetchall() == []


def test_a_write_waits_only_so_long(connect):
    with connect().write(), pytest.raises(DatabaseDown, match="lock timeout"), connect(wait_seconds=0.01).write():
        pass


def test_a_restart_of_the_pooler_is_an_outage_that_passes(database_url, pgbouncer):
    with closing(Database(database_url)) as database:
        with database.read() as session:
            session.exec(text("SELECT 1"))
            pgbouncer.restart()
            with pytest.raises(DatabaseDown):
                session.exec(text("SELECT 1"))
        with database.read() as session:
            assert session.exec(text("SELECT 1")).one() == (1,)
