"""Keeps posts within Slack's rate limits: background ones always, and all of a channel's once Slack has refused one.

Each post lengthens a cooldown by one interval, and a post may go while less than a burst's worth is left.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from bot.runtime.delays import cooldown_end, restart_cooldown
from bot.runtime.steward import Job, Transaction
from models.outbox import Post


class Rate(NamedTuple):
    interval: timedelta
    burst: int


CHANNEL_POSTS = Rate(timedelta(seconds=1), burst=5)
WORKSPACE_POSTS = Rate(timedelta(seconds=0.25), burst=40)  # Slack allows several hundred a minute
WORKSPACE_UPDATES = Rate(timedelta(seconds=1.5), burst=10)  # at most 50 in any minute


def rates_for(tx: Transaction, post: Post) -> dict[str, Rate]:
    """Return the rates that the post must keep to, by the keys of their cooldowns. Most posts have none."""
    if post.ts:
        return {"pace:updates": WORKSPACE_UPDATES} if post.background else {}
    rates = {f"pace:{post.channel}": CHANNEL_POSTS, "pace:posts": WORKSPACE_POSTS} if post.background else {}
    return rates | ({_limited(post): CHANNEL_POSTS} if cooldown_end(tx, _limited(post)) else {})


def take_turn(tx: Transaction, post: Post) -> datetime | None:
    """Count the post and return None, if it may go now. If not, return when to ask again."""
    rates = rates_for(tx, post)
    ends = {key: cooldown_end(tx, key) or tx.now for key in rates}
    free_at, rate = max(
        ((ends[key] - one.interval * (one.burst - 1), one) for key, one in rates.items()), default=(tx.now, None)
    )
    if free_at > tx.now:
        if rate is CHANNEL_POSTS:  # a workspace's rate is left to the sweep, or every channel would wake for each turn
            tx.wake(Job.DELIVER, post.channel, free_at)
        return free_at
    for key, rate in rates.items():
        restart_cooldown(tx, key, ends[key] + rate.interval)
    return None


def slow_down(tx: Transaction, post: Post, retry_at: datetime) -> None:
    """Have the channel's new posts keep to Slack's pace from now on, until its queue is short again."""
    if not post.ts:
        spent = tx.now + CHANNEL_POSTS.interval * CHANNEL_POSTS.burst
        restart_cooldown(tx, _limited(post), max(spent, retry_at + CHANNEL_POSTS.interval))


def _limited(post: Post) -> str:
    return f"limited:{post.channel}"
