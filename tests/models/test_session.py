"""The session's short cuts must give what SQLAlchemy's own way gives."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone
from decimal import Decimal

import pytest
from sqlalchemy import JSON, Column, String, bindparam, func
from sqlalchemy.exc import IntegrityError, OperationalError, PendingRollbackError
from sqlalchemy.ext.mutable import MutableDict
from sqlalchemy.orm import registry
from sqlmodel import Field, Relationship, col, select

from models.audit import AuditEntry
from models.controls import Control
from models.conversations import Conversation
from models.db.table import Table
from models.prepared import Prepared
from models.runs import Run, State, Vote
from tests.statements import statements_run

AT = datetime(2030, 1, 2, 3, 4, 5, 678, timezone(timedelta(hours=8)))
NAMED = Prepared(select(Control).where(Control.name == bindparam("name")))


class TeamsTable(Table, registry=registry()):
    """Apart from Steward's own, which must match the migrations."""


class Shelf(TeamsTable, table=True):
    id: int = Field(primary_key=True)
    label: str = Field(sa_column=Column("other name", String))
    price: Decimal = Field(max_digits=6, decimal_places=2)
    notes: dict = Field(sa_column=Column(MutableDict.as_mutable(JSON)))
    boxes: list["Box"] = Relationship()


class Box(TeamsTable, table=True):
    id: int = Field(primary_key=True)
    shelf_id: int = Field(foreign_key="shelf.id")


@pytest.fixture
def database(office):
    return office.steward.database


def test_a_prepared_statement_gives_what_exec_gives(database):
    run = Run(id="R1", key="k", trace_id="t", scenario="s", tool="t", requester="U1", created_at=AT, moved_at=AT)
    run.state, run.holding, run.proposal = State.APPROVED, True, {"title": ["會議 100% :x ?", 1.5, None]}
    with database.write() as session:
        session.append(run)
        session.append(Vote(run_id="R1", version=1, step="confirm", seat="U1", user_id="U1", at=AT))
    due = col(Run.moved_at) <= bindparam("now")
    for statement in (
        select(Run).where(due),
        select(Run, Vote).join(Vote).where(due).limit(5),
        select(Run.state, Run.holding, Run.proposal, Run.due_at).where(due),
        select(func.max(Run.created_at)).where(due, Run.state == State.APPROVED),
    ):
        with database.read() as session:
            [expected] = session.exec(statement, params={"now": AT}).all()
        with database.read() as session:
            assert session.run(Prepared(statement), now=AT) == [expected]
    assert expected.tzinfo is UTC


def test_in_a_write_it_sees_what_is_pending_and_its_rows_are_the_sessions_own(database):
    with database.write() as session:
        session.add(added := Control(name="one"))
        assert session.first(NAMED, name="one") is added
    with database.write() as session:
        row = session.first(NAMED, name="one")
        row.errors_in_a_row = 3
        assert session.exec(select(Control).filter_by(errors_in_a_row=3)).one() is row
    with database.write() as session:
        assert session.get_one(Control, "one").errors_in_a_row == 3
        session.delete(session.get_one(Control, "one"))
        assert (session.get(Control, "one"), session.run(NAMED, name="one")) == (None, [])


def test_a_savepoint_takes_back_appends_and_changes_alike(database):
    with database.write() as session:
        session.append(Control(name="kept"))
        savepoint = session.begin_nested()
        session.append(Control(name="gone"))
        session.get_one(Control, "kept").stopped = True
        session.flush()
        savepoint.rollback()
        gone, kept = session.get(Control, "gone"), session.get_one(Control, "kept")
    assert (gone, kept.stopped) == (None, False)


def test_a_row_goes_on_being_tracked_after_each_flush(database):
    with database.write() as session:
        session.append(Control(name="one"))
        row = session.get_one(Control, "one")
        for errors in (1, 2):
            row.errors_in_a_row = errors
            assert session.exec(select(Control).filter_by(errors_in_a_row=errors)).one() is row
        row.errors_in_a_row, row.stopped = 0, True
    with database.read() as session:
        assert session.get(Control, "one") == Control(name="one", stopped=True)


def test_nothing_is_stored_after_a_failure_that_was_swallowed(database):
    def go_on_regardless():
        with database.write() as session:
            session.append(Control(name="twice"))
            session.add(Control(name="twice"))
            with suppress(IntegrityError):
                session.flush()
            session.append(Conversation(id="U1"))

    with pytest.raises(PendingRollbackError):
        go_on_regardless()
    with database.read() as session:
        assert (session.get(Control, "twice"), session.get(Conversation, "U1")) == (None, None)


def test_save_inserts_a_row_and_then_writes_only_what_has_changed(database):
    def writes_of_saving():
        with database.write() as session, statements_run() as statements:
            session.save(row)
        return [sql.split(" WHERE")[0].split("=")[0].split(" (")[0] for sql, _ in statements]

    row = Conversation(id="U1")
    assert writes_of_saving() == ["INSERT INTO conversations"]
    row.private = False
    assert writes_of_saving() == []
    row.private, row.answering = False, 7
    assert writes_of_saving() == ["UPDATE conversations SET answering"]
    assert writes_of_saving() == []
    with database.read() as session:
        assert session.get(Conversation, "U1") == Conversation(id="U1", answering=7)


def test_a_teams_table_may_use_the_rest_of_sqlalchemy(database):
    with database.write() as session:
        TeamsTable.metadata.create_all(session.connection())
        session.add(Shelf(id=1, label="top", price=Decimal("1.50"), notes={}, boxes=[Box(id=2)]))
    with database.write() as session:
        shelf = session.get_one(Shelf, 1)
        shelf.notes["dusty"] = True
    with database.read() as session:
        shelf = session.get_one(Shelf, 1)
        assert (shelf.label, shelf.price, shelf.notes) == ("top", Decimal("1.50"), {"dusty": True})
        assert [box.id for box in shelf.boxes] == [2]
        assert shelf is session.exec(select(Shelf)).one()


def test_a_value_that_is_not_json_is_refused_and_not_changed(database):
    with pytest.raises(TypeError, match="Decimal"), database.write() as session:
        session.append(AuditEntry(at=AT, actor="U1", action="paid", detail={"amount": Decimal(1)}))


def test_a_failure_has_sqlalchemys_class_and_quotes_no_values(database):
    with database.write() as session:
        session.append(Conversation(id="U1"))
    with pytest.raises(IntegrityError) as failure, database.write() as session:
        session.append(Conversation(id="U1", fingerprint="a secret"))
    assert "secret" not in str(failure.value)


def test_sql_that_would_change_with_its_values_is_refused(database):
    among = Prepared(select(Control).where(col(Control.name).in_(["one", "two"])))
    with database.read() as session, pytest.raises(ValueError, match="must not depend on its values"):
        session.run(among)


@pytest.mark.databases("postgresql")
def test_a_connection_that_is_cut_is_an_outage_in_use_and_replaced_when_idle(database, postgres):
    def cut(process):
        postgres.execute(f"SELECT pg_terminate_backend({process}, 5000)")

    own_process = Prepared(select(func.pg_backend_pid()))
    with database.read() as session:
        cut(session.first(own_process))
        with pytest.raises(OperationalError) as failure:
            session.first(own_process)
    assert failure.value.connection_invalidated
    with database.read() as session:
        idle = session.first(own_process)
    cut(idle)
    with database.read() as session:
        assert session.first(own_process) != idle
