"""The Slack calls that send a post and find it again, and the rate limits that background posts keep to."""

from datetime import datetime, timedelta
from typing import NamedTuple

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from bot.contract.actors import is_person
from bot.runtime.delays import cooldown_end, restart_cooldown
from bot.runtime.steward import Transaction
from bot.slack.client import Json, SlackFailure, hurried
from models.outbox import Post

EVENT_TYPE = "steward_post"
CLOCK_SKEW = timedelta(minutes=5)
WORKING = "eyes"


class Posted(NamedTuple):
    channel: str
    ts: str


class Rate(NamedTuple):
    interval: timedelta
    burst: int


CHANNEL_POSTS = Rate(timedelta(seconds=1), burst=5)
WORKSPACE_POSTS = Rate(timedelta(seconds=0.25), burst=40)  # Slack allows several hundred a minute
WORKSPACE_UPDATES = Rate(timedelta(seconds=1.5), burst=10)  # at most 50 in any minute


def show(client: WebClient, post: Post, message: Json) -> Posted:
    """Post the message, or update it if it is on Slack already."""
    if post.slack_channel and post.ts:
        client.chat_update(channel=post.slack_channel, ts=post.ts, **message)
        return Posted(post.slack_channel, post.ts)
    answer = client.chat_postMessage(
        channel=post.channel,
        thread_ts=post.thread_ts,
        metadata={"event_type": EVENT_TYPE, "event_payload": {"marker": post.marker}},
        mrkdwn=False,  # so that the notification keeps every * and _
        unfurl_links=False,
        unfurl_media=False,
        **message,
    )
    return Posted(answer["channel"], answer["ts"])


def look_for(client: WebClient, post: Post, since: datetime) -> Posted | None:
    """Search the channel for a post whose sending was not confirmed, since Slack has no idempotency key."""
    search: Json = {"oldest": f"{(since - CLOCK_SKEW).timestamp():.6f}", "include_all_metadata": True, "limit": 200}
    try:
        channel = post.channel
        if is_person(channel):
            channel = client.conversations_open(users=channel)["channel"]["id"]
        if post.thread_ts:
            pages = client.conversations_replies(channel=channel, ts=post.thread_ts, **search)
        else:
            pages = client.conversations_history(channel=channel, **search)
        for page in pages:
            for message in page["messages"]:
                if message.get("metadata", {}).get("event_payload", {}).get("marker") == post.marker:
                    return Posted(channel, message["ts"])
    except SlackApiError as error:
        # Where Steward may not look, twice is better than never.
        if not ((failure := SlackFailure.of(error)).is_final or failure.code == "missing_scope"):
            raise
    return None


def mark_working(client: WebClient, post: Post, working: bool) -> None:
    """Add or remove the reaction that shows that Steward is working on a message."""
    react = hurried(client).reactions_add if working else hurried(client).reactions_remove
    react(channel=post.content["channel"], timestamp=post.content["ts"], name=WORKING)


def take_turn(tx: Transaction, post: Post) -> datetime | None:
    """Count a post that nobody is waiting for, and return None if it may go now. If not, return when to ask again.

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
