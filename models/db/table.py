"""The base classes of tables, and the ids that rows are given."""

import secrets

from sqlalchemy.orm import registry
from sqlmodel import SQLModel

# Named constraints are the ones that a migration can change on SQLite.
SQLModel.metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "ck": "ck_%(table_name)s_%(constraint_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}

ID_CHARACTERS = "23456789ABCDEFGHJKMNPQRSTVWXYZ"  # none that is easily taken for another


class Table(SQLModel):
    """The base class of a skill's tables. Subclass it with `table=True`."""


class StewardTable(Table, registry=registry(metadata=SQLModel.metadata)):
    """The base class of Steward's own tables. They have their own registry, so a team may use the same class names."""


def short_id(prefix: str) -> str:
    """Return a random id that a person can read out."""
    return prefix + "".join(secrets.choice(ID_CHARACTERS) for _ in range(9))


def new_trace_id() -> str:
    """Return a random id that ties together the rows and log lines of one request."""
    return secrets.token_hex(8)
