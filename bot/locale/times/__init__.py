"""Reads days and times in English and Chinese: exactly from a whole phrase, or as a guess from within a sentence."""

from bot.locale.times.calendar import When, read_when
from bot.locale.times.search import FoundWhen, find_when

__all__ = ["FoundWhen", "When", "find_when", "read_when"]
