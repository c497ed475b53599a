"""What all tables share."""

import secrets
from functools import cache
from typing import Any

from sqlmodel import SQLModel

# Named constraints are the ones that a migration can change on SQLite.
SQLModel.metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "ck": "ck_%(table_name)s_%(constraint_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}

UNMISTAKABLE = "23456789ABCDEFGHJKMNPQRSTVWXYZ"


class Table(SQLModel):
    """Subclass it with `table=True`."""

    # Tables don't validate, so pydantic's part in making a row and setting its attributes is only a cost.
    __setattr__ = object.__setattr__  # type: ignore[assignment]

    def __init__(self, **values: Any) -> None:
        if (blank := _blank(type(self))) is None:
            super().__init__(**values)
            return
        defaults, factories = blank
        self.__dict__.update(defaults | {name: make() for name, make in factories if name not in values} | values)


@cache
def _blank(table: type[Table]) -> tuple[dict[str, Any], list[tuple[str, Any]]] | None:
    """Its defaults and what makes the others; or None, where it has relationships for SQLModel to set up."""
    if table.__sqlmodel_relationships__:
        return None
    fields = {name: field for name, field in table.model_fields.items() if not field.is_required()}
    factories = [(name, field.default_factory) for name, field in fields.items() if field.default_factory]
    return {name: field.default for name, field in fields.items()}, factories


def short_id(prefix: str) -> str:
    """An id that a person can read out."""
    return prefix + "".join(secrets.choice(UNMISTAKABLE) for _ in range(9))


def new_trace_id() -> str:
    return secrets.token_hex(8)
