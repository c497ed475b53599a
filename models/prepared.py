"""Statements that every request runs, compiled once and then handed straight to the driver.

SQLAlchemy still writes the SQL and converts the values. What is skipped is its bookkeeping around each execution, which
costs several times what the database does.
"""

from collections.abc import Callable, Collection, Mapping
from typing import Any, Generic, TypeVar, overload

from sqlalchemy import Connection, Dialect, Executable, Select, inspect
from sqlalchemy.exc import DBAPIError, OperationalError
from sqlalchemy.orm import Mapper
from sqlalchemy.sql.util import find_tables
from sqlmodel.sql import expression

from models.db.nul import without_nul

Row = TypeVar("Row")
Convert = Callable[[Any], Any] | None


class Prepared(Generic[Row]):
    """Made at import, with a `bindparam` for each value, and given to `Session.run`. It can hold no `IN` of a list."""

    @overload
    def __init__(self, statement: expression.SelectOfScalar[Row] | expression.Select[Row]) -> None: ...
    @overload
    def __init__(self: "Prepared[Any]", statement: Executable) -> None: ...
    def __init__(self, statement: Any) -> None:
        self.tables = set(find_tables(statement, include_crud=True, check_columns=True))
        self.columns = list(getattr(statement, "exported_columns", ()))
        self.mappers: list[Mapper[Any]] = []  # where it selects whole rows
        if isinstance(statement, Select):
            selected = (inspect(one["expr"], raiseerr=False) for one in statement.column_descriptions)
            self.mappers = [one for one in selected if isinstance(one, Mapper)]
        if self.mappers:
            self.columns = [column for mapper in self.mappers for column in mapper.columns]
            statement = statement.with_only_columns(*self.columns, maintain_column_froms=True)
        self._statement = statement
        self._forms: dict[tuple[str, ...], Form] = {}

    def form(self, dialect: Dialect, names: Collection[str]) -> "Form":
        """The names matter to an insert or an update, which sets the columns that they name."""
        key = (dialect.name, *names)
        if key not in self._forms:
            self._forms[key] = Form(self._statement, self.columns, dialect, list(names))
        return self._forms[key]


class Form:
    """A statement as one kind of database takes it."""

    def __init__(self, statement: Any, columns: list[Any], dialect: Dialect, names: list[str]) -> None:
        compiled = statement.compile(dialect=dialect, column_keys=names)
        if compiled.post_compile_params:
            raise ValueError(f"the SQL of a prepared statement must not depend on its values: {compiled}")
        self.sql: str = compiled.string
        self._is_positional: bool = compiled.positional
        self._constants = compiled.construct_params(dict.fromkeys(names))
        self._to_driver: list[tuple[str, Convert]] = [
            (name, compiled.binds[name].type.dialect_impl(dialect).bind_processor(dialect))
            for name in compiled.positiontup or self._constants
        ]
        self._types = [column.type.dialect_impl(dialect) for column in columns]
        self._from_driver: list[Convert] = []

    def parameters(self, values: Mapping[str, Any]) -> Any:
        given = {**self._constants, **values}
        converted = [convert(given[name]) if convert else given[name] for name, convert in self._to_driver]
        return tuple(converted) if self._is_positional else dict(zip(self._constants, converted, strict=True))

    def rows(self, connection: Connection, values: Mapping[str, Any]) -> list[list[Any]]:
        dialect, parameters = connection.dialect, self.parameters(values)
        driver: Any = connection.connection.driver_connection
        try:
            cursor = driver.execute(self.sql, parameters if dialect.name == "sqlite" else without_nul(parameters))
            found = cursor.fetchall() if self._types else []
        except dialect.loaded_dbapi.Error as error:
            if dialect.is_disconnect(error, driver, None):
                connection.invalidate(error)
                raise OperationalError(self.sql, None, error, connection_invalidated=True) from error
            raise DBAPIError.instance(self.sql, None, error, dialect.loaded_dbapi.Error, dialect=dialect) from error
        if found and not self._from_driver:  # PostgreSQL's conversions depend on the types that it reports
            reported = zip(self._types, cursor.description, strict=True)
            self._from_driver = [kind.result_processor(dialect, column[1]) for kind, column in reported]
        return [
            [convert(value) if convert else value for convert, value in zip(self._from_driver, row, strict=True)]
            for row in found
        ]
