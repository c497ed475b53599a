"""Helpers for reading the files that people bring, without trusting them."""

from bot.runtime import cache
from bot.runtime.files import Unreadable, decode
from bot.runtime.isolation import ReaderStopped, read_isolated

__all__ = ["ReaderStopped", "Unreadable", "cache", "decode", "read_isolated"]
