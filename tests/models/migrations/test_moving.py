import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from threading import Event

import pytest
from sqlalchemy import JSON, Text, cast, inspect, select, text
from sqlalchemy.exc import IntegrityError
from sqlmodel import SQLModel

from bot.config.problems import SetupError
from models.controls import Control
from models.db.database import Database
from models.migrations import all_tables
from tests.models import busy_office
from tests.workflow.steps import ask_for, states

pytestmark = pytest.mark.databases("sqlite")

PARCELS = """
from sqlalchemy import JSON
from sqlmodel import Field

from bot.sdk import Skill, Table

class Parcel(Table, table=True):
    __tablename__ = "Parcels"
    id: int | None = Field(default=None, primary_key=True)
    label: dict | None = Field(default=None, sa_type=JSON)

skill = Skill("parcels", tables=[Parcel])
"""


@pytest.fixture
def target(postgres):
    return postgres.create_database()


def contents(url):
    with closing(Database(url)) as database, database.engine.connect() as connection:

        def rows(table):
            columns = [cast(column, Text) if isinstance(column.type, JSON) else column for column in table.columns]
            return set(connection.execute(select(*columns)))

        names = inspect(connection).get_table_names()
        return {name: rows(table) for name, table in all_tables().tables.items() if name in names}


def execute(office, statement):
    with closing(sqlite3.connect(office.folder / "steward.db")) as database:
        database.executescript(statement)


def test_a_moved_office_has_every_row_and_goes_on_with_what_was_pending(office, cli, target):
    posts = busy_office.begin(office)
    assert "Moved" in cli("move-database", target).output
    assert contents(target) == contents(f"sqlite:///{office.folder}/steward.db")
    busy_office.finish(office.configure({"STEWARD_DATABASE_URL": target}), posts)


def test_a_teams_own_table_moves_too_and_its_ids_continue(office, cli, target, monkeypatch, request):
    monkeypatch.setattr(sys, "path", list(sys.path))
    (office.folder / "team_parcels.py").write_text(PARCELS)
    office.open(skills=["team_parcels"])
    parcel = sys.modules["team_parcels"].Parcel
    request.addfinalizer(lambda: SQLModel.metadata.remove(sys.modules.pop("team_parcels").Parcel.__table__))
    execute(office, """INSERT INTO Parcels VALUES (7, '{"z":1,"a":2}'), (41, NULL)""")
    assert cli("move-database", target).exit_code == 0
    with office.open({"STEWARD_DATABASE_URL": target}).steward.write() as tx:
        tx.session.add(new := parcel(label={}))
        tx.session.flush()
        assert new.id == 42
        assert list(tx.session.get(parcel, 7).label) == ["z", "a"]
        assert tx.session.exec(text('SELECT id FROM "Parcels" WHERE label IS NULL')).all() == [(41,)]


def test_a_source_that_is_still_running_loses_nothing_and_then_can_do_nothing(office, cli, target):
    database, began, moved, stored = office.steward.database, Event(), Event(), set()

    def keep_writing():
        for number in count():
            was_moved = moved.is_set()
            with database.write() as session:
                session.add(Control(name=f"written {number}"))
            stored.add(f"written {number}")
            began.set()
            if was_moved:
                return
            moved.wait(0.02)

    with ThreadPoolExecutor() as pool:
        writer = pool.submit(keep_writing)
        began.wait(60)
        result = cli("move-database", target)
        moved.set()
        assert result.exit_code == 0
        with pytest.raises(IntegrityError, match="moved to PostgreSQL"):
            writer.result()
    assert {row.name for row in contents(target)["controls"] if row.name.startswith("written")} == stored
    with pytest.raises(SetupError, match="moved to PostgreSQL; set STEWARD_DATABASE_URL"):
        office.restart()


@pytest.mark.parametrize(
    ("flaw", "words"),
    [
        ("UPDATE outbox SET attempts = 1 << 40", "refused a row of outbox"),
        ("CREATE TABLE strays (id INTEGER)", "no skill declares the table strays"),
    ],
)
def test_a_move_that_cannot_be_whole_changes_neither_side(office, cli, target, flaw, words):
    card = ask_for(office)
    execute(office, flaw)
    result = cli("move-database", target)
    assert result.exit_code == 1
    assert contents(target) == {}
    assert words in result.output
    office.restart().confirm(card)
    assert states(office) == ["SUCCEEDED"]


def test_a_target_that_is_no_empty_postgresql_database_is_refused(office, cli, target, postgres):
    office.open()
    postgres.execute("CREATE TABLE payroll (id int)", target.rpartition("/")[2])
    assert "not empty: it has the table payroll" in cli("move-database", target).output
    assert "does not exist" in cli("move-database", postgres.url("nowhere")).output
    assert "must name a PostgreSQL" in cli("move-database", "sqlite:///other.db").output
    assert "no database address" in cli("move-database", "nonsense").output
    assert ask_for(office.restart()).buttons == ["Approve", "Edit", "Reject"]
