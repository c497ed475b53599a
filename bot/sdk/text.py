"""Helpers for reading what people type, in messages and in files."""

from bot.locale import cells
from bot.locale.names import find_names
from bot.locale.numbers import NUMBER_WORDS
from bot.locale.text import after_opening, bare, is_chinese, normalized, simplified
from bot.locale.times import When, find_when, read_when
from models.db.nul import without_nul

__all__ = [
    "NUMBER_WORDS",
    "When",
    "after_opening",
    "bare",
    "cells",
    "find_names",
    "find_when",
    "is_chinese",
    "normalized",
    "read_when",
    "simplified",
    "without_nul",
]
