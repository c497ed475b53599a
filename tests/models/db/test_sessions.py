"""What a session may do, and which errors it raises."""

import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from decimal import Decimal

import pytest
from sqlalchemy import JSON, Column, String, func, text
from sqlalchemy.exc import DBAPIError, IntegrityError, PendingRollbackError, StatementError
from sqlalchemy.ext.mutable import MutableDict
from sqlalchemy.orm import registry
from sqlmodel import Field, Relationship, insert, select

from models.audit import AuditEntry
from models.controls import Control
from models.conversations import Conversation
from models.db.database import Database, DatabaseDown, WriteInRead
from models.db.table import Table


class TeamsTable(Table, registry=registry()):
    """Apart from Steward's own, which must match the migrations."""


class Shelf(TeamsTable, table=True):
    id: int = Field(primary_key=True)
    label: str = Field(sa_column=Column("other name", String))
    price: Decimal = Field(max_digits=6, decimal_places=2)
    notes: dict = Field(default={}, sa_column=Column(MutableDict.as_mutable(JSON)))
    boxes: list["Box"] = Relationship()


class Box(TeamsTable, table=True):
    id: int = Field(primary_key=True)
    shelf_id: int = Field(foreign_key="shelf.id")


@pytest.fixture
def database(office):
    return office.steward.database


def stored_controls(database):
    with database.read() as session:
        return session.exec(select(Control.name, Control.stopped)).all()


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


def test_a_teams_table_may_use_all_of_sqlalchemy(database):
    with database.write() as session:
        TeamsTable.metadata.create_all(session.connection())
        session.add(Shelf(id=1, label="top", price=Decimal("1.50"), boxes=[Box(id=2)]))
    with database.write() as session:
        shelf = session.get_one(Shelf, 1)
        shelf.notes["dusty"] = True
    with database.read() as session:
        shelf = session.get_one(Shelf, 1)
        assert shelf.model_dump() == {"id": 1, "label": "top", "price": Decimal("1.50"), "notes": {"dusty": True}}
        assert [box.id for box in shelf.boxes] == [2]


def test_rows_do_not_share_a_default():
    first, second = (Shelf(id=number, label="", price=0) for number in (1, 2))
    first.notes["dusty"] = True
    assert second.notes == {}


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
