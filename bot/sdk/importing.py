"""Helpers for importing a table from CSV or XLSX, and for reporting on its rows."""

from bot.runtime.importing.accounts import EMAIL, as_member_id, patiently
from bot.runtime.importing.columns import Columns, heading_key
from bot.runtime.importing.files import MAX_ROWS, File
from bot.runtime.importing.report import FileLocation, ImportRefused, Report, RowError, counted, quoted
from bot.runtime.importing.tables import Row, read_rows

__all__ = [
    "EMAIL",
    "MAX_ROWS",
    "Columns",
    "File",
    "FileLocation",
    "ImportRefused",
    "Report",
    "Row",
    "RowError",
    "as_member_id",
    "counted",
    "heading_key",
    "patiently",
    "quoted",
    "read_rows",
]
