"""Handles events. A message is stored in the inbox for a worker, and App Home is drawn when someone opens it."""

import re
from datetime import UTC, datetime

from slack_bolt import App, BoltContext
from sqlmodel import col, select

from bot.handoff import intake
from bot.locale import Link
from bot.messaging import inbox, outbox
from bot.messaging.outbox import Address
from bot.runtime.steward import Steward
from bot.slack.attachments import attachments_of
from bot.slack.client import Json
from bot.slack.listeners.interaction import Interaction
from bot.slack.render.mrkdwn import decode
from bot.workflow import memberships
from bot.workflow.approval import silence
from models.inbox import InboxItem
from models.outbox import Post

WRITTEN_SUBTYPES = (None, "file_share", "thread_broadcast")  # other subtypes are joins and the like
CHANGES = ("message_changed", "message_deleted")
LONGEST_GREETING = 100
SLACKBOT = "USLACKBOT"
TO_SOMEONE_ELSE = re.compile(r"\W*?((hi|hey|hello|thanks|thank you|cc|fyi)\W*?)?<[@!]", re.IGNORECASE)


def register(app: App) -> None:
    app.event("message")(store_message)
    app.event("app_mention")(store_message)
    app.event("app_home_opened")(open_home)
    app.event("subteam_members_changed")(change_members)
    app.event(re.compile(""))(ignore)


def store_message(steward: Steward, event: Json, context: BoltContext) -> None:
    """Store a message if it is meant for Steward or for a ticket, or breaks its sender's silence about a card.

    Only a worker reads its words, and asks whether the sender is a bot. A `bot_id` does not show that, since a person
    who posts through another app has one too.
    """
    is_change = event.get("subtype") in CHANGES
    message = _changed_message(steward, event) if is_change else event
    user_id = message.get("user")
    if not user_id or user_id == SLACKBOT or message.get("subtype") not in WRITTEN_SUBTYPES:
        return
    channel, ts, thread_ts = event["channel"], message["ts"], message.get("thread_ts")
    text, mentions = re.subn(rf"<@{context.bot_user_id}(\|[^<>]*)?>[,:，：]? ?", "", message.get("text") or "")
    is_direct = channel.startswith("D")
    place = Address(user_id, thread_ts) if is_direct else Address(channel, thread_ts or ts, user_id)
    is_addressed = bool(is_direct or mentions or event["type"] == "app_mention")
    lane, is_known = None, False
    if thread_ts:
        with steward.read() as tx:
            lane = intake.reply_lane(tx, user_id, place, names_steward=bool(mentions))
            is_known = not (lane or is_addressed) and inbox.is_known(tx, user_id, place)
    if not (lane or is_addressed or is_known):
        return
    text = decode(text, event.get("blocks") or ())
    is_request = not (is_change or (is_known and TO_SOMEONE_ELSE.match(text[:LONGEST_GREETING])))
    files = [_link(file) for file in event.get("files", []) if file.get("permalink")]
    attachments = attachments_of(event)
    with steward.write(scope=f"person:{user_id}") as tx:
        item = inbox.receive(
            tx,
            f"{'change' if is_change else 'message'}:{channel}:{event['ts']}",  # one mention can arrive as two events
            user_id,
            place,
            text=text or ("" if files or attachments or lane else "help"),
            message={"channel": channel, "ts": ts},
            files=files,
            attachments=attachments,
            sent_at=datetime.fromtimestamp(float(event["ts"]), UTC),
            lane=lane,
            is_request=is_request,
        )
        # A card that is still on its way may also say that it goes ahead.
        earlier = silence.runs_near(tx, item) if item else []
        outdated = [run.id for run in earlier if run.said_to_go_ahead or run.deadline is None]
    if outdated:  # apart, since the write above may change only this person's own rows
        with steward.write() as tx:
            outbox.redraw_where(tx, col(Post.about).in_(outdated))


def is_other_talk(event: Json) -> bool:
    """Return whether the event is a new message in a channel, outside any thread, that mentions nobody."""
    is_new = event.get("type") == "message" and event.get("subtype") not in CHANGES
    return is_new and not (
        event["channel"].startswith("D") or event.get("thread_ts") or "<@" in (event.get("text") or "")
    )


def _changed_message(steward: Steward, event: Json) -> Json:
    """Return an edited or deleted message as it was, or nothing if its text stands, as with a link's preview."""
    before, after = event.get("previous_message"), event.get("message", {})
    if before:
        return {} if after.get("text") == before.get("text") else dict(before)
    if "deleted_ts" not in event:
        return dict(after) if "edited" in after else {}
    with steward.read() as tx:  # Slack promises no more than the deleted message's timestamp
        item = tx.session.exec(
            select(InboxItem).filter_by(key=f"message:{event['channel']}:{event['deleted_ts']}")
        ).first()
    return {"user": item.user_id, "ts": event["deleted_ts"], "thread_ts": item.thread_ts} if item else {}


def open_home(interaction: Interaction, event: Json) -> None:
    if event.get("tab") == "home":
        interaction.publish_home()


def change_members(steward: Steward, event: Json) -> None:
    if (usergroup := event["subteam_id"]) in steward.config.usergroups:
        order = float(event.get("date_update") or 0), float(event.get("event_ts") or 0)
        added, removed = event.get("added_users") or (), event.get("removed_users") or ()
        with steward.write() as tx:
            memberships.take_change(tx, usergroup, order, added, removed)


def ignore() -> None:
    """Acknowledge any other event, which Slack would otherwise keep sending."""


def _link(file: Json) -> Link:
    return Link(file["permalink"], file.get("name") or file.get("title") or file["permalink"])
