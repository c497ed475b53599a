"""Moves all data from SQLite to an empty PostgreSQL database, in one transaction on each side."""

import sqlalchemy as sql
from sqlalchemy import Connection, Table, inspect
from sqlalchemy.exc import DataError, IntegrityError

from models.db.database import Database
from models.migrations import MOVED, SEAL, all_tables, upgrade

BATCH = 1000


class CannotMove(Exception):
    """The move was abandoned, and neither database has changed."""


def move(source: Database, target: Database) -> dict[str, int]:
    """Copy every table, and return each one's count of rows. The source refuses all writes from then on."""
    with source.write() as leaving:  # a process that still uses the source waits for this, and then fails
        old = leaving.connection()
        tables = _tables_of(old)
        for table in tables:
            _seal(old, table)
        with target.write() as arriving:
            new = arriving.connection()
            if present := sorted(inspect(new).get_table_names()):
                raise CannotMove(f"the target is not empty: it has the table {present[0]}; create a new database")
            upgrade(new)
            return {table.name: _copy(table, old, new) for table in tables}


def _tables_of(old: Connection) -> list[Table]:
    """Return the source's tables, each after those that it refers to."""
    stored = set(inspect(old).get_table_names()) - {"alembic_version"}
    tables = [table for table in all_tables().sorted_tables if table.name in stored]
    if unknown := sorted(stored - {table.name for table in tables}):
        raise CannotMove(
            f"no skill declares the table {unknown[0]}, so it would be left behind; "
            "list its skill under `skills` in steward.yml, or drop the table"
        )
    return tables


def _seal(old: Connection, table: Table) -> None:
    """Add triggers that make every later write to the table fail."""
    quote = old.dialect.identifier_preparer.quote
    for event in ("insert", "update", "delete"):
        name = quote(f"{SEAL}_{table.name}_{event}")
        old.exec_driver_sql(
            f"CREATE TRIGGER {name} BEFORE {event} ON {quote(table.name)} BEGIN SELECT RAISE(ABORT, '{MOVED}'); END"
        )


def _copy(table: Table, old: Connection, new: Connection) -> int:
    table.create(new, checkfirst=True)  # a team's own table has no migration
    # JSON travels as text, since reading it would turn a missing value into JSON's `null`.
    as_text = {column.name for column in table.columns if isinstance(column.type, sql.JSON)}
    read = sql.select(*(sql.cast(c, sql.Text).label(c.name) if c.name in as_text else c for c in table.columns))
    write = sql.table(table.name, *(sql.column(c.name, None if c.name in as_text else c.type) for c in table.columns))
    try:
        for rows in old.execute(read).mappings().partitions(BATCH):
            new.execute(write.insert(), [dict(row) for row in rows])
    except (DataError, IntegrityError) as error:
        raise CannotMove(f"PostgreSQL refused a row of {table.name}: {str(error.orig).splitlines()[0]}") from None

    if (serial := table.autoincrement_column) is not None:
        sequence = sql.func.pg_get_serial_sequence(new.dialect.identifier_preparer.quote(table.name), serial.name)
        new.execute(sql.select(sql.func.setval(sequence, sql.func.max(serial))))

    count = sql.select(sql.func.count()).select_from(table)
    left, arrived = old.execute(count).scalar_one(), new.execute(count).scalar_one()
    if left != arrived:
        raise CannotMove(f"{table.name} has {left} rows, but {arrived} arrived")
    return arrived
