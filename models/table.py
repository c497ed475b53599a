"""What all tables share."""

import secrets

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

    # Tables don't validate, so pydantic's part in setting an attribute is only a cost.
    __setattr__ = object.__setattr__  # type: ignore[assignment]


def short_id(prefix: str) -> str:
    """An id that a person can read out."""
    return prefix + "".join(secrets.choice(UNMISTAKABLE) for _ in range(9))


def new_trace_id() -> str:
    return secrets.token_hex(8)
