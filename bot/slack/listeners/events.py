"""Handles events. A message is stored in the inbox for a worker, and App Home is drawn when someone opens it."""

import re
from datetime import UTC, datetime

from slack_bolt import App, BoltContext

from bot.handoff import intake
from bot.locale import Link
from bot.messaging import inbox
from bot.messaging.outbox import Address
from bot.runtime.steward import Steward
from bot.slack.client import Json
from bot.slack.listeners.interaction import Interaction
from bot.slack.render.mrkdwn import decode

WRITTEN_SUBTYPES = (None, "file_share", "thread_broadcast")  # other subtypes are edits, joins and the like
SLACKBOT = "USLACKBOT"
TO_SOMEONE_ELSE = re.compile(r"\W*?((hi|hey|hello|thanks|thank you|cc|fyi)\W*?)?<[@!]", re.IGNORECASE)


def register(app: App) -> None:
    app.event("message")(store_message)
    app.event("app_mention")(store_message)
    app.event("app_home_opened")(open_home)
    app.event(re.compile(""))(ignore)


def store_message(steward: Steward, event: Json, context: BoltContext) -> None:
    """Store a person's message if it is meant for Steward, or is a reply in a ticket's thread."""
    user_id = event.get("user")
    if not user_id or user_id == SLACKBOT or event.get("bot_id") or event.get("subtype") not in WRITTEN_SUBTYPES:
        return
    channel, ts, thread_ts = event["channel"], event["ts"], event.get("thread_ts")
    text, mentions = re.subn(rf"<@{context.bot_user_id}(\|[^>]*)?>[,:，：]? ?", "", event.get("text") or "")
    is_direct = channel.startswith("D")
    place = Address(user_id, thread_ts) if is_direct else Address(channel, thread_ts or ts, user_id)
    lane, is_for_steward = None, is_direct or mentions or event["type"] == "app_mention"
    if thread_ts:
        with steward.read() as tx:
            lane = intake.reply_lane(tx, user_id, place)
            if not (lane or is_for_steward or TO_SOMEONE_ELSE.match(text)):
                is_for_steward = inbox.is_known(tx, user_id, place)  # it goes on with their conversation here
    if not (lane or is_for_steward):
        return
    text = decode(text, event.get("blocks") or ())
    lane = lane or intake.asking_lane(user_id, text)
    files = [_link(file) for file in event.get("files", []) if file.get("permalink")]
    with steward.write(scope=f"person:{user_id}") as tx:
        inbox.receive(
            tx,
            f"message:{channel}:{ts}",  # one mention can arrive as two events
            user_id,
            place,
            text=text or ("" if files or lane else "help"),
            message={"channel": channel, "ts": ts},
            files=files,
            sent_at=datetime.fromtimestamp(float(ts), UTC),
            lane=lane,
        )


def open_home(interaction: Interaction, event: Json) -> None:
    if event.get("tab") == "home":
        interaction.publish_home()


def ignore() -> None:
    """Acknowledge any other event, which Slack would otherwise keep sending."""


def _link(file: Json) -> Link:
    return Link(file["permalink"], file.get("name") or file.get("title") or file["permalink"])
