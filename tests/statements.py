"""Listens to the SQL that is run."""

from contextlib import contextmanager

from sqlalchemy import Engine, event


@contextmanager
def statements_run():
    """Gives a list that fills with each statement's text and parameters."""
    statements = []

    def note(_connection, _cursor, sql, parameters, *_):
        statements.append((sql, parameters))

    event.listen(Engine, "before_cursor_execute", note)
    try:
        yield statements
    finally:
        event.remove(Engine, "before_cursor_execute", note)
