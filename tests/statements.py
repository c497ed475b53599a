"""Listens to the SQL that is run, prepared or not."""

from contextlib import contextmanager

import pytest
from sqlalchemy import Engine, event

from models.prepared import Form


@contextmanager
def statements_run():
    """Gives a list that fills with each statement's text and parameters."""
    statements, rows = [], Form.rows

    def note(_connection, _cursor, sql, parameters, *_):
        statements.append((sql, parameters))

    def note_prepared(form, connection, values):
        statements.append((form.sql, form.parameters(values)))
        return rows(form, connection, values)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Form, "rows", note_prepared)
        event.listen(Engine, "before_cursor_execute", note)
        try:
            yield statements
        finally:
            event.remove(Engine, "before_cursor_execute", note)
