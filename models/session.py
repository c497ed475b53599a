"""SQLModel's session, with short cuts for what every request does dozens of times."""

from collections.abc import Iterator
from functools import cache
from typing import Any, TypeVar, cast

import sqlmodel
from sqlalchemy import bindparam, insert, inspect
from sqlalchemy.exc import NoResultFound
from sqlalchemy.orm import Mapper, make_transient_to_detached

from models.prepared import Prepared
from models.table import Table

Row = TypeVar("Row")


class Session(sqlmodel.Session):
    def get(self, entity: type[Row], ident: Any, **options: Any) -> Row | None:  # type: ignore[override]
        """In a write, where nobody else can change it, a row is read once and then kept."""
        if options:  # as `merge` gives
            return super().get(entity, ident, **options)
        kept: dict[tuple[type, Any], Any] = self.info if self.autoflush else {}
        row = kept.get((entity, ident))
        if row is None or not (state := inspect(row)).persistent or state.expired or row in self.deleted:
            keys = ident if isinstance(ident, tuple) else (ident,)
            values = {f"key_{position}": key for position, key in enumerate(keys)}
            row = kept[entity, ident] = self.first(_by_primary_key(cast(type, entity)), **values)
        return row

    def get_one(self, entity: type[Row], ident: Any) -> Row:  # type: ignore[override]
        if (row := self.get(entity, ident)) is None:
            raise NoResultFound(f"there is no {entity.__name__} {ident}")
        return row

    def append(self, row: Table) -> None:
        """Insert a row that this session has no more use for. It gets no id, and later changes to it are not stored."""
        values = {name: value for name, value in row if name != "id" or value is not None}
        self.run(insert_into(type(row)), **values)

    def run(self, prepared: Prepared[Row], /, **values: Any) -> list[Row]:
        """Gives what `exec` would: a value or a table's row where one is selected, and a tuple where several are."""
        changed = (*self.new, *self.dirty, *self.deleted) if self.autoflush else ()
        if any(row.__table__ in prepared.tables for row in changed):
            self.flush()
        connection = self.connection()
        rows = prepared.form(connection.dialect, values).rows(connection, values)
        if prepared.mappers:
            rows = [[self._tracked(mapper, rest) for mapper in prepared.mappers] for rest in map(iter, rows)]
        return [row[0] if len(row) == 1 else cast(Row, tuple(row)) for row in rows]

    def first(self, prepared: Prepared[Row], /, **values: Any) -> Row | None:
        return next(iter(self.run(prepared, **values)), None)

    def _tracked(self, mapper: Mapper[Any], values: Iterator[Any]) -> Any:
        """Takes as many of the values as the table has columns."""
        row = mapper.class_(**dict(zip(mapper.columns.keys(), values, strict=False)))
        make_transient_to_detached(row)
        if (known := self.identity_map.get(inspect(row).key)) is not None:
            return known
        self.add(row)
        return row


@cache
def insert_into(entity: type[Table]) -> Prepared[Any]:
    return Prepared(insert(inspect(entity, raiseerr=True).local_table).inline())


@cache
def _by_primary_key(entity: type[Row]) -> Prepared[Row]:
    columns = inspect(entity, raiseerr=True).primary_key
    return Prepared(
        sqlmodel.select(entity).where(*(column == bindparam(f"key_{at}") for at, column in enumerate(columns)))
    )
