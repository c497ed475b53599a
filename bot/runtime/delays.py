"""Two ways to wait: backoff after a failure, and cooldowns, which are stored so that all workers share them."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.runtime.steward import Transaction
from models.operations import Cooldown


def backoff(failures: int, seconds: Sequence[int]) -> timedelta:
    """Return the wait after this many failures in a row. The last of the given waits repeats."""
    return timedelta(seconds=seconds[min(failures, len(seconds)) - 1])


def cooldown_end(tx: Transaction, key: str) -> datetime | None:
    """Return when the key's cooldown ends, or None if none is running."""
    cooldown = tx.session.get(Cooldown, key)
    return cooldown.until if cooldown and cooldown.until > tx.now else None


def restart_cooldown(tx: Transaction, key: str, until: datetime) -> bool:
    """Set the key's cooldown to end at `until`. Return True if none was running."""
    cooldown = tx.session.get(Cooldown, key) or Cooldown(key=key, until=tx.now)
    was_over, cooldown.until = cooldown.until <= tx.now, until
    tx.session.add(cooldown)
    return was_over
