"""Simulates what people do in Slack. Each action changes the workspace, is sent to Steward, and applies the ack."""

import html
import re
from collections.abc import Iterable, Mapping
from mimetypes import guess_type
from urllib.parse import quote
from zlib import crc32

from bot.playground import forms
from bot.playground.events import EventSender, NotAcknowledged, Send
from bot.playground.slack import Slack
from bot.playground.surfaces import BOT_USER, TEAM_ID, Json, Message, View, nodes
from bot.playground.web_api import content
from bot.playground.workspace import Origin

SHORTCUT = "steward.handle"


class Actions:
    """Acts as any person. Where `channel` is left out, it is their direct messages with Steward."""

    def __init__(self, slack: Slack, send: Send) -> None:
        self._slack = slack
        self._workspace = slack.workspace
        self.events = EventSender(slack, send)

    def say(
        self,
        user: str,
        text: str,
        channel: str | None = None,
        thread_ts: str | None = None,
        files: Iterable[str] | Mapping[str, bytes] = (),
        attachments: Iterable[Json] = (),
    ) -> Message:
        """Type a message, in which `@Steward` is a mention. `files` are names, or contents by name."""
        place = self._workspace.channel(channel or user)
        message = self._workspace.post(place.id, user, self._encode(text), thread_ts=thread_ts)
        message.files = [self._file(name, files[name] if isinstance(files, Mapping) else None) for name in files]
        message.attachments = list(attachments)
        if place.bot_invited:
            team = self._workspace.person(user).team
            event = message.to_slack() | {"channel": place.id, "event_ts": message.ts, "team": team, "user_team": team}
            if f"<@{BOT_USER}>" in message.text and not place.direct_with:
                self.events.event({key: event[key] for key in event if key != "subtype"} | {"type": "app_mention"})
            kind = "im" if place.direct_with else "group" if place.private else "channel"
            self.events.event(event | {"channel_type": kind})
        return message

    def post_as_app(
        self, app: str, channel: str, text: str, *, blocks: Iterable[Json] = (), attachments: Iterable[Json] = ()
    ) -> Message:
        """Post as another app, such as a help desk. `text` is in Slack's markup, so the app escapes &, < and >."""
        message = self._workspace.post(channel, f"B{crc32(app.encode()):08X}", text, blocks=blocks, app=app)
        message.attachments = list(attachments)
        if (place := self._workspace.channel(channel)).bot_invited:
            where = {"channel": place.id, "channel_type": "group" if place.private else "channel"}
            self.events.event(message.to_slack() | where | {"event_ts": message.ts})
        return message

    def shortcut(self, user: str, message: Message, callback_id: str = SHORTCUT) -> View | None:
        """Choose a shortcut in a message's menu, wherever the message is. Returns the form that it opens."""
        payload = {
            "type": "message_action",
            "callback_id": callback_id,
            "action_ts": self._workspace.new_ts(),
            "channel": {"id": message.channel, "name": self._workspace.channel(message.channel).name},
            "message_ts": message.ts,
            "message": message.to_slack(),
        }
        # The message is not the app's own to replace, so the response URL only posts beside it.
        return self._interact(user, payload | self._origin(user, message.channel))

    def rewrite(self, message: Message, text: str) -> None:
        """Edit a message. With the same text, this is what Slack sends when it adds a link's preview."""
        before, message.text = message.to_slack(), self._encode(text)
        self._send_change(message, subtype="message_changed", message=message.to_slack(), previous_message=before)

    def delete(self, message: Message) -> None:
        with self._workspace.lock:
            self._workspace.messages.remove(message)
        self._send_change(
            message, subtype="message_deleted", deleted_ts=message.ts, previous_message=message.to_slack()
        )

    def _send_change(self, changed: Message, /, **event: object) -> None:
        ts = self._workspace.new_ts()
        self.events.event(
            {"type": "message", "hidden": True, "channel": changed.channel, "ts": ts, "event_ts": ts} | event
        )

    def command(self, user: str, line: str, channel: str | None = None) -> Message | None:
        """Type a slash command, such as `/steward help`. Returns the message that its ack makes, if any."""
        place = self._workspace.channel(channel or user)
        name, _, text = line.partition(" ")
        who = {"user_id": user, "user_name": self._workspace.person(user).name}
        where = {"channel_id": place.id, "channel_name": place.name}
        ack = self.events.command(
            {"command": name, "text": self._encode(text), **who, **where, **self._origin(user, place.id)}
        )
        if not (ack.get("text") or ack.get("blocks")):
            return None
        text, blocks = content(ack)
        reader = None if ack.get("response_type") == "in_channel" else user
        return self._workspace.post(place.id, BOT_USER, text, blocks=blocks, only_for=reader)

    def open_home(self, user: str) -> None:
        where = {"channel": self._workspace.channel(user).id, "tab": "home"}
        self.events.event({"type": "app_home_opened", "user": user, "event_ts": self._workspace.new_ts(), **where})

    def set_members(self, usergroup: str, members: Iterable[str]) -> None:
        """Change who is in a user group."""
        group, ts = self._workspace.usergroups[usergroup], self._workspace.new_ts()
        before, group.members = set(group.members), list(members)
        event = {
            "type": "subteam_members_changed",
            "subteam_id": usergroup,
            "date_update": int(float(ts)),
            "event_ts": ts,
        }
        added, removed = sorted(set(group.members) - before), sorted(before - set(group.members))
        self.events.event(event | {"added_users": added, "removed_users": removed})

    def press(self, user: str, surface: Message | View, name: str, *, block_id: str | None = None) -> View | None:
        """Press a button, by action id or label. Returns the form that it opens."""
        block, button = surface.control(name, block_id)
        action = {"block_id": block["block_id"], "action_ts": self._workspace.new_ts(), **button}
        origin = self._origin(user, surface.channel, surface) if isinstance(surface, Message) else self._origin(user)
        return self._interact(user, {"type": "block_actions", "actions": [action], **origin, **self._on(surface)})

    def submit(self, form: View, entries: Json | None = None) -> dict[str, str]:
        """Submit a form with these entries by block id. Returns the errors by block id; with any, it stays open."""
        values, errors = forms.fill(form, entries or {})
        if errors:
            return errors
        payload = {"type": "view_submission", "view": form.to_slack(values), "response_urls": []}
        ack = self.events.interaction(form.user, payload | self._origin(form.user))
        match ack.get("response_action"):
            case "errors":
                if strays := ack["errors"].keys() - form.inputs.keys():
                    raise NotAcknowledged(f"The form has no input {sorted(strays)} to show an error on: {ack}")
                return dict(ack["errors"])
            case "update":
                self._workspace.modals[form.user] = form
                self._slack.api.call("views.update", {"view_id": form.id, "view": ack["view"]})
            case _:
                self.close(form)
        return {}

    def close(self, form: View) -> None:
        with self._workspace.lock:
            if (shown := self._workspace.modals.get(form.user)) and shown.id == form.id:
                del self._workspace.modals[form.user]

    def suggest(self, form: View, block_id: str, typed: str) -> list[Json]:
        """Return the options that the app offers for what was typed into an external select."""
        field = {"block_id": block_id, "action_id": form.inputs[block_id]["element"]["action_id"], "value": typed}
        ack = self.events.interaction(form.user, {"type": "block_suggestion", **field, **self._on(form)})
        return [node for node in nodes(ack) if "value" in node]

    def _interact(self, user: str, payload: Json) -> View | None:
        before = self._workspace.modals.get(user)
        self.events.interaction(user, payload)
        after = self._workspace.modals.get(user)
        return None if after is before else after

    def _origin(self, user: str, channel: str | None = None, message: Message | None = None) -> dict[str, str]:
        key = self._workspace.new_id("trigger")
        self._workspace.origins[key] = Origin(user, self._workspace.clock(), channel, message)
        return {"trigger_id": key} | ({"response_url": self._slack.response_url(key)} if channel else {})

    def _on(self, surface: Message | View) -> Json:
        if isinstance(surface, View):
            view = surface.to_slack(forms.fill(surface, {})[0])
            return {"container": {"type": "view", "view_id": surface.id}, "view": view}
        container = {"type": "message", "message_ts": surface.ts, "channel_id": surface.channel}
        thread = {"thread_ts": surface.thread_ts} if surface.thread_ts else {}
        return {
            "container": container | thread | {"is_ephemeral": bool(surface.only_for)},
            "channel": {"id": surface.channel, "name": self._workspace.channel(surface.channel).name},
            "state": {"values": {}},
        } | ({} if surface.only_for else {"message": surface.to_slack(with_metadata=True)})

    def _encode(self, typed: str) -> str:
        """Escape text as Slack does, but for mentions, which are typed as `@Name` or as `<@U…>`."""
        text = re.sub(r"&lt;([@#][A-Z0-9]+(?:\|[\w.-]*)?)&gt;", r"<\1>", html.escape(typed, quote=False))
        for person in sorted(self._workspace.people.values(), key=lambda person: -len(person.name)):
            text = re.sub(rf"(?<![\w<])@{re.escape(person.name)}\b", f"<@{person.id}>", text, flags=re.IGNORECASE)
        return text

    def _file(self, name: str, data: bytes | None) -> Json:
        file_id = self._workspace.new_id("F")
        link = f"https://sample-office.example/files/{TEAM_ID}/{file_id}/{quote(name)}"
        path = f"/files-pri/{TEAM_ID}-{file_id}/{quote(name)}"
        if data is not None:
            self._workspace.files[path] = data
        about = {"id": file_id, "name": name, "title": name, "mimetype": guess_type(name)[0] or ""}
        return about | {"permalink": link, "url_private": self._slack.file_url(path)}
