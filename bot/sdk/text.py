"""Helpers for reading what people type, in messages and in files."""

from bot.locale import cells
from bot.locale.numbers import NUMBER_WORDS
from bot.locale.text import bare, normalized
from bot.locale.times import When, read_when
from models.db.nul import without_nul

__all__ = ["NUMBER_WORDS", "When", "bare", "cells", "normalized", "read_when", "without_nul"]
