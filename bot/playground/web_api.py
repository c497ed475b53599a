"""Implements Slack's Web API over a `Workspace`. `chat.postMessage` is the method `chat_postmessage`, and so on."""

import json
import re
from datetime import timedelta
from decimal import Decimal
from typing import Any

from bot.playground.block_kit import accept_blocks, accept_view
from bot.playground.surfaces import BOT_ID, BOT_USER, TEAM_ID, Json, Message, View, nodes
from bot.playground.workspace import Channel, SlackError, Workspace

LONGEST_BLOCKS = 11_000  # the least at which people report that Slack refuses a message
_MANAGER_FIELD = "Xf0MANAGER"
_ADDRESS = "https://sample-office.example"


class _Arguments(dict[str, Any]):
    """A call's arguments. They come as JSON, or as a form in which every value is a string."""

    def __missing__(self, key: str) -> Any:
        raise SlackError("invalid_arguments", f"missing required field: {key}")

    def flag(self, key: str) -> bool:
        return self.get(key) in (True, "1", "true")

    def json(self, key: str) -> Any:
        value = self.get(key)
        return json.loads(value) if isinstance(value, str) else value


class WebApi:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def call(self, method: str, arguments: Json) -> Json:
        handler = getattr(self, method.replace(".", "_").lower(), None)
        if handler is None or not re.fullmatch(r"[a-z]+\.[\w.]+", method):
            raise SlackError("unknown_method")
        with self._workspace.lock:
            return {"ok": True, **handler(_Arguments(arguments))}

    def auth_test(self, _: _Arguments) -> Json:
        team = {"url": f"{_ADDRESS}/", "team": "Sample Office", "team_id": TEAM_ID}
        return team | {"user": "steward", "user_id": BOT_USER, "bot_id": BOT_ID, "is_enterprise_install": False}

    def users_info(self, given: _Arguments) -> Json:
        person = self._workspace.person(given["user"])
        return {"user": person.to_slack(self._workspace.clock(), given.flag("include_locale"))}

    def users_lookupbyemail(self, given: _Arguments) -> Json:
        for person in self._workspace.people.values():
            if person.email.lower() == given["email"].lower() and not person.deleted:
                return {"user": person.to_slack(self._workspace.clock())}
        raise SlackError("users_not_found")

    def users_list(self, given: _Arguments) -> Json:
        everyone, start = list(self._workspace.people.values()), int(given.get("cursor") or 0)
        end = start + min(int(given.get("limit") or 1000), 1000)
        return {
            "members": [person.to_slack(self._workspace.clock()) for person in everyone[start:end]],
            "response_metadata": {"next_cursor": str(end) if end < len(everyone) else ""},
        }

    def users_profile_get(self, given: _Arguments) -> Json:
        person = self._workspace.person(given["user"])
        fields = {_MANAGER_FIELD: {"value": person.manager, "alt": ""}} if person.manager else None
        return {"profile": person.to_slack(self._workspace.clock())["profile"] | {"fields": fields}}

    def team_profile_get(self, _: _Arguments) -> Json:
        return {"profile": {"fields": [{"id": _MANAGER_FIELD, "label": "Manager", "type": "user", "options": None}]}}

    def usergroups_list(self, given: _Arguments) -> Json:
        shown = [
            one for one in self._workspace.usergroups.values() if given.flag("include_disabled") or not one.disabled
        ]
        return {"usergroups": [group.to_slack(given.flag("include_users")) for group in shown]}

    def conversations_open(self, given: _Arguments) -> Json:
        person = self._workspace.person(given["users"])
        if person.deleted:
            raise SlackError("user_disabled")
        return {"channel": {"id": self._workspace.channel(person.id).id}}

    def conversations_info(self, given: _Arguments) -> Json:
        return {"channel": self._visible(given["channel"]).to_slack()}

    def conversations_history(self, given: _Arguments) -> Json:
        channel = self._joined(given["channel"])
        page = _page([one for one in reversed(self._workspace.history(channel.id)) if not one.thread_ts], given)
        if channel.archived:
            page["messages"].insert(0, {"type": "message", "subtype": "channel_archive", "text": "archived"})
        return page

    def conversations_replies(self, given: _Arguments) -> Json:
        history = self._workspace.history(self._joined(given["channel"]).id)
        thread = [message for message in history if given["ts"] in (message.ts, message.thread_ts)]
        if not thread:
            raise SlackError("thread_not_found")
        return _page(thread, given)

    def chat_postmessage(self, given: _Arguments) -> Json:
        metadata = given.json("metadata")
        if metadata and not (re.fullmatch(r"[\w-]+", metadata.get("event_type", "")) and "event_payload" in metadata):
            raise SlackError("invalid_metadata_format")
        message = self._post(given)
        message.metadata = metadata
        return {"channel": message.channel, "ts": message.ts, "message": message.to_slack(with_metadata=True)}

    def chat_postephemeral(self, given: _Arguments) -> Json:
        if given["user"] not in self._workspace.people or not self._visible(given["channel"], True).has(given["user"]):
            raise SlackError("user_not_in_channel")
        return {"message_ts": self._post(given, only_for=given["user"]).ts}

    def chat_update(self, given: _Arguments) -> Json:
        channel = self._joined(given["channel"])
        message = self._workspace.message(channel.id, given["ts"])
        if channel.archived:
            raise SlackError("is_inactive")
        if message.user != BOT_USER:
            raise SlackError("cant_update_message")
        if len(given.get("text") or "") > 4000:
            raise SlackError("msg_too_long")
        message.text, message.blocks = content(given)
        message.metadata = given.json("metadata") or message.metadata
        message.edits += 1
        return {"channel": channel.id, "ts": message.ts, "text": message.text, "message": message.to_slack()}

    def chat_getpermalink(self, given: _Arguments) -> Json:
        message = self._workspace.message(self._visible(given["channel"]).id, given["message_ts"])
        link = f"{_ADDRESS}/archives/{message.channel}/p{message.ts.replace('.', '')}"
        return {"channel": message.channel, "permalink": link}

    def reactions_add(self, given: _Arguments) -> Json:
        message = self._workspace.message(self._joined(given["channel"]).id, given["timestamp"])
        if given["name"] in message.reactions:
            raise SlackError("already_reacted")
        message.reactions.append(given["name"])
        return {}

    def reactions_remove(self, given: _Arguments) -> Json:
        message = self._workspace.message(self._joined(given["channel"]).id, given["timestamp"])
        if given["name"] not in message.reactions:
            raise SlackError("no_reaction")
        message.reactions.remove(given["name"])
        return {}

    def assistant_threads_setstatus(self, given: _Arguments) -> Json:
        channel = self._joined(given["channel_id"]).id
        if not any(message.ts == given["thread_ts"] for message in self._workspace.history(channel)):
            raise SlackError("invalid_thread_ts")
        self._workspace.statuses.pop((channel, given["thread_ts"]), None)
        if given.get("status"):
            self._workspace.statuses[channel, given["thread_ts"]] = given["status"]
        return {}

    def views_open(self, given: _Arguments) -> Json:
        origin = self._workspace.origins.get(given["trigger_id"])
        if origin is None:
            raise SlackError("invalid_trigger_id")
        if origin.trigger_used:
            raise SlackError("exchanged_trigger_id")
        if self._workspace.clock() - origin.at > timedelta(seconds=3):
            raise SlackError("expired_trigger_id")
        view = self._workspace.modals[origin.user] = self._view(origin.user, given, "modal")
        origin.trigger_used = True
        return {"view": view.to_slack()}

    def views_update(self, given: _Arguments) -> Json:
        old = next((view for view in self._workspace.modals.values() if view.id == given["view_id"]), None)
        if old is None:
            raise SlackError("not_found")
        if given.get("hash") not in (None, old.hash):
            raise SlackError("hash_conflict")
        view = self._workspace.modals[old.user] = self._view(old.user, given, "modal", old.id)
        return {"view": view.to_slack()}

    def views_publish(self, given: _Arguments) -> Json:
        user = self._workspace.person(given["user_id"]).id
        view = self._workspace.homes[user] = self._view(user, given, "home", f"V{user[1:]}")
        return {"view": view.to_slack()}

    def _view(self, user: str, given: _Arguments, kind: str, view_id: str | None = None) -> View:
        definition = given.json("view") or {}
        blocks = accept_view(definition, kind)
        return View(view_id or self._workspace.new_id("V"), user, self._workspace.new_id("h"), definition, blocks)

    def _post(self, given: _Arguments, only_for: str | None = None) -> Message:
        channel = self._joined(given["channel"], or_person=True)
        if channel.archived:
            raise SlackError("is_archived")
        if channel.direct_with and self._workspace.person(channel.direct_with).deleted:
            raise SlackError("user_disabled")
        text, blocks = content(given)
        thread_ts = given.get("thread_ts")
        return self._workspace.post(channel.id, BOT_USER, text, blocks=blocks, thread_ts=thread_ts, only_for=only_for)

    def _visible(self, place: str, or_person: bool = False) -> Channel:
        """Return a channel that the bot can see. With `or_person`, as for posting, a person's id will do."""
        channel = self._workspace.channel(place)
        if (channel.private and not channel.bot_invited) or (channel.id != place and not or_person):
            raise SlackError("channel_not_found")
        return channel

    def _joined(self, place: str, or_person: bool = False) -> Channel:
        channel = self._visible(place, or_person)
        if not channel.bot_invited:
            raise SlackError("not_in_channel")
        return channel


def content(given: Json) -> tuple[str, list[Json]]:
    """Check a message from the app, and return its text and its blocks."""
    text, blocks = given.get("text") or "", accept_blocks(_Arguments(given).json("blocks") or [])
    if not text and not blocks:
        raise SlackError("no_text")
    if sum(len(node["text"]) for node in nodes(blocks) if isinstance(node.get("text"), str)) > LONGEST_BLOCKS:
        raise SlackError("msg_blocks_too_long")
    return text[:40_000], blocks


def _page(messages: list[Message], given: _Arguments) -> Json:
    oldest, latest = Decimal(given.get("oldest") or 0), Decimal(given.get("latest") or "Infinity")
    within = [message for message in messages if oldest < Decimal(message.ts) < latest]
    start = int(given.get("cursor") or 0)
    end = start + int(given.get("limit") or 100)
    return {
        "messages": [message.to_slack(given.flag("include_all_metadata")) for message in within[start:end]],
        "has_more": end < len(within),
        "response_metadata": {"next_cursor": str(end) if end < len(within) else ""},
    }
