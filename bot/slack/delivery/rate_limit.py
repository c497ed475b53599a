"""Spreads out the posts that nobody is waiting for, so that they stay within Slack's rate limits."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.runtime.delays import cooldown_end, restart_cooldown
from bot.runtime.steward import Transaction
from models.outbox import Post


@dataclass(frozen=True)
class Rate:
    interval: timedelta
    burst: int


CHANNEL_POSTS = Rate(timedelta(seconds=1), burst=5)
WORKSPACE_POSTS = Rate(timedelta(seconds=0.25), burst=40)  # Slack allows several hundred a minute
WORKSPACE_UPDATES = Rate(timedelta(seconds=1.5), burst=10)  # at most 50 in any minute


def take_turn(tx: Transaction, post: Post) -> datetime | None:
    """Count the post and return None if it may go now. If not, return when to ask again.

    Each post lengthens a cooldown by one interval, and a post may go while less than a burst's worth is left.
    """
    rates = {f"pace:{post.channel}": CHANNEL_POSTS, "pace:posts": WORKSPACE_POSTS}
    if post.ts:
        rates = {"pace:updates": WORKSPACE_UPDATES}
    ends = {key: cooldown_end(tx, key) or tx.now for key in rates}
    if (free_at := max(ends[key] - rate.interval * (rate.burst - 1) for key, rate in rates.items())) > tx.now:
        return free_at
    for key, rate in rates.items():
        restart_cooldown(tx, key, ends[key] + rate.interval)
    return None
