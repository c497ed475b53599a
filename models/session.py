"""SQLModel's session, with short cuts for what every request does dozens of times.

Building a statement costs several times more than running it. So the busiest ones are built once, at import, with
`bindparam`s for their values.
"""

from functools import cache
from typing import Any, TypeVar, cast

import sqlmodel
from sqlalchemy import CursorResult, Executable, bindparam, insert, inspect
from sqlalchemy.exc import NoResultFound
from sqlmodel.sql.expression import SelectOfScalar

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
            row = kept[entity, ident] = self.exec(_by_primary_key(cast(type, entity)), params=values).first()
        return row

    def get_one(self, entity: type[Row], ident: Any) -> Row:  # type: ignore[override]
        if (row := self.get(entity, ident)) is None:
            raise NoResultFound(f"there is no {entity.__name__} {ident}")
        return row

    def append(self, row: Table) -> None:
        """Insert a row that this session has no more use for. It gets no id, and later changes to it are not stored."""
        values = {name: value for name, value in row if name != "id" or value is not None}
        self.connection().execute(_insert_into(type(row)), values)

    def copies(self, table: type[Row], statement: Executable, **values: Any) -> list[Row]:
        """Rows that are only to be read. The session does not track them, so changes to them are not stored."""
        return [table(**row) for row in self.plain(statement, **values).mappings()]

    def plain(self, statement: Executable, **values: Any) -> CursorResult[Any]:
        """Run a statement that gives columns, or nothing, rather than rows of a table."""
        if self.autoflush:
            self.flush()
        return self.connection().execute(statement, values)


@cache
def _by_primary_key(entity: type[Row]) -> SelectOfScalar[Row]:
    columns = inspect(entity, raiseerr=True).primary_key
    return sqlmodel.select(entity).where(*(column == bindparam(f"key_{at}") for at, column in enumerate(columns)))


@cache
def _insert_into(entity: type[Table]) -> Executable:
    return insert(inspect(entity, raiseerr=True).local_table)
