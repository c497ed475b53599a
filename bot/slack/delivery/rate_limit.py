"""Spreads out the posts that nobody is waiting for, so that they stay within Slack's rate limits."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.runtime.steward import Transaction
from models.leases import LeaseRow
from models.outbox import Post


@dataclass(frozen=True)
class Pace:
    interval: timedelta
    burst: int


POSTS = Pace(timedelta(seconds=1), burst=5)  # in each channel
ALL_POSTS = Pace(
    timedelta(seconds=0.25), burst=40
)  # in the whole workspace, where Slack allows several hundred a minute
UPDATES = Pace(timedelta(seconds=1.5), burst=10)  # in the whole workspace: at most 50 in any minute


def take_turn(tx: Transaction, post: Post) -> datetime | None:
    """None if the post may go now; if not, when to ask again.

    The turns taken are a lease on Slack's time, which every worker sees and each turn makes longer.
    """
    paces = {"pace:updates": UPDATES} if post.ts else {f"pace:{post.channel}": POSTS, "pace:posts": ALL_POSTS}
    turns = [
        (tx.session.get(LeaseRow, key) or LeaseRow(key=key, token="", expires_at=tx.now), pace)
        for key, pace in paces.items()
    ]
    if (free_at := max(taken.expires_at - pace.interval * (pace.burst - 1) for taken, pace in turns)) > tx.now:
        return free_at
    for taken, pace in turns:
        taken.expires_at = max(taken.expires_at, tx.now) + pace.interval
        tx.session.add(taken)
    return None
