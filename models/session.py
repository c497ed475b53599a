"""SQLModel's session, with short cuts for what every request does dozens of times."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, TypeVar, cast

import sqlmodel
from sqlalchemy import ColumnElement, Connection, bindparam, insert, inspect, update
from sqlalchemy.exc import NoResultFound
from sqlalchemy.orm import Mapper, make_transient, make_transient_to_detached
from sqlalchemy.orm.attributes import get_history

from models.db.table import Table
from models.prepared import Prepared

Row = TypeVar("Row")


class Session(sqlmodel.Session):
    def __init__(self, connection: Connection, *, is_writer: bool) -> None:
        super().__init__(connection, autoflush=is_writer, expire_on_commit=False)
        self._connection, self._is_writer = connection, is_writer

    def get(self, entity: type[Row], ident: Any, **options: Any) -> Row | None:  # type: ignore[override]
        """A write reads each row once."""
        if options or not _is_own(entity):
            return super().get(entity, ident, **options)
        kept: dict[tuple[type, Any], Any] = self.info if self._is_writer else {}
        row = kept.get((entity, ident))
        if row is None or not (state := inspect(row)).persistent or state.expired or row in self.deleted:
            row = kept[entity, ident] = self.first(_select_of(cast(type, entity)), **_keys(ident))
        return row

    def get_one(self, entity: type[Row], ident: Any) -> Row:  # type: ignore[override]
        if (row := self.get(entity, ident)) is None:
            raise NoResultFound(f"there is no {entity.__name__} {ident}")
        return row

    def append(self, row: Table) -> None:
        """Insert a row that this session has no more use for. It gets no id, and later changes to it are not stored."""
        values = {name: value for name, value in vars(row).items() if name[0] != "_" and (name, value) != ("id", None)}
        self.run(insert_into(type(row)), **values)

    def save(self, row: Table) -> None:
        """Store what is new or changed in a row that belongs to no session, without the cost of a flush."""
        state = inspect(row, raiseerr=True)
        touched = sorted(type(row).model_fields.keys() - state.unmodified)
        if state.transient:
            self.append(row)
        elif changed := {name: getattr(row, name) for name in touched if get_history(row, name).has_changes()}:
            self.run(_update_of(type(row)), **_keys(state.identity), **changed)
        if touched or state.transient:  # make it as if it had just been read
            make_transient(row)
            make_transient_to_detached(row)

    def flush(self, objects: Sequence[Any] | None = None) -> None:
        """Most writes change just one run or post. In a savepoint SQLAlchemy must store it, to be able to undo that."""
        changed = [] if self.new or self.deleted or self.in_nested_transaction() else list(self.dirty)
        if len(changed) == 1 and _is_own(type(row := changed[0])):
            self.expunge(row)
            self.save(row)
            self.add(row)
        super().flush(objects)

    def run(self, prepared: Prepared[Row], /, **values: Any) -> list[Row]:
        """Like `exec`, it gives a value or a table's row where one is selected, and a tuple where several are."""
        if self._is_writer and self._has_changes_for(prepared):
            self.flush()
        if self.in_nested_transaction() or not self.is_active:
            self.connection()  # which is when SQLAlchemy sets a savepoint, or says that a failure has ended the write
        rows = prepared.form(self._connection.dialect, values).rows(self._connection, values)
        if prepared.mappers:
            rows = [[self._tracked(mapper, rest) for mapper in prepared.mappers] for rest in map(iter, rows)]
        return [row[0] if len(row) == 1 else cast(Row, tuple(row)) for row in rows]

    def first(self, prepared: Prepared[Row], /, **values: Any) -> Row | None:
        return next(iter(self.run(prepared, **values)), None)

    def _has_changes_for(self, prepared: Prepared[Any]) -> bool:
        """A deletion may cascade to any table."""
        return bool(self.deleted) or any(row.__table__ in prepared.tables for row in (*self.new, *self.dirty))

    def _tracked(self, mapper: Mapper[Any], values: Iterator[Any]) -> Any:
        """Takes as many of the values as the table has columns. Only a write keeps track of the row."""
        row = mapper.class_manager.new_instance()
        vars(row).update(zip(_attributes(mapper), values, strict=False))
        if not self._is_writer:
            return row
        make_transient_to_detached(row)
        if (known := self.identity_map.get(inspect(row).key)) is None:
            self.add(row)
            return row
        if inspect(known).expired:  # as after a savepoint is rolled back
            self.refresh(known)
        return known


def _is_own(entity: type) -> bool:
    """A team's tables may use any part of SQLAlchemy, so they get no short cuts."""
    return entity.__module__.startswith("models.")


@cache
def _attributes(mapper: Mapper[Any]) -> list[str]:
    return mapper.columns.keys()


@cache
def insert_into(entity: type[Table]) -> Prepared[Any]:
    return Prepared(insert(inspect(entity, raiseerr=True).local_table).inline())


@cache
def _select_of(entity: type[Row]) -> Prepared[Row]:
    return Prepared(sqlmodel.select(entity).where(*_has_keys(entity)))


@cache
def _update_of(entity: type[Table]) -> Prepared[Any]:
    return Prepared(update(inspect(entity, raiseerr=True).local_table).where(*_has_keys(entity)))


def _has_keys(entity: type) -> list[ColumnElement[bool]]:
    mapper: Mapper[Any] = inspect(entity)
    return [column == bindparam(f"key_{at}") for at, column in enumerate(mapper.primary_key)]


def _keys(ident: Any) -> dict[str, Any]:
    return {f"key_{at}": key for at, key in enumerate(ident if isinstance(ident, tuple) else (ident,))}
