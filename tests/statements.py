"""Listens to the SQL that this thread runs."""

import threading
from contextlib import contextmanager

from sqlalchemy import Engine, event

_listening = threading.local()


@event.listens_for(Engine, "before_cursor_execute")
def _note(_connection, _cursor, sql, parameters, *_):
    for statements in getattr(_listening, "lists", ()):
        statements.append((sql, parameters))


@contextmanager
def statements_run():
    """Gives a list that fills with each statement's text and parameters."""
    before, statements = getattr(_listening, "lists", ()), []
    _listening.lists = (*before, statements)
    try:
        yield statements
    finally:
        _listening.lists = before
