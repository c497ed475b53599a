"""A Slack workspace, held in memory."""

import itertools
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.playground.surfaces import BOT_USER, TEAM_ID, Json, Message, View


class SlackError(Exception):
    """An error that Slack answers with `ok: false`."""

    def __init__(self, code: str, *details: str) -> None:
        super().__init__(code, *details)
        self.code = code
        self.details = details


@dataclass
class Person:
    id: str
    name: str
    email: str = ""
    title: str = ""
    tz: str = "Europe/Berlin"
    locale: str = "en-US"
    guest: bool = False
    deleted: bool = False
    team: str = TEAM_ID
    manager: str = ""  # as their profile has it

    def to_slack(self, now: datetime, with_locale: bool = False) -> Json:
        offset = now.astimezone(ZoneInfo(self.tz)).utcoffset()
        profile = {"real_name": self.name, "display_name": self.name, "title": self.title}
        return {
            "id": self.id,
            "team_id": self.team,
            "name": self.name.lower().replace(" ", "."),
            "real_name": self.name,
            "deleted": self.deleted,
            "is_bot": self.id == BOT_USER,
            "is_restricted": self.guest,
            "is_ultra_restricted": False,
            "is_stranger": self.team != TEAM_ID,
            "tz": self.tz,
            "tz_offset": int(offset.total_seconds()) if offset else 0,
            "profile": profile | ({"email": self.email} if self.email else {}),
        } | ({"locale": self.locale} if with_locale else {})


@dataclass
class Channel:
    id: str
    name: str
    archived: bool = False
    bot_invited: bool = True
    private: bool = False
    members: set[str] | None = None  # None is everyone
    direct_with: str | None = None

    def has(self, user: str) -> bool:
        return self.members is None or user in self.members

    def to_slack(self) -> Json:
        if self.direct_with:
            return {"id": self.id, "is_im": True, "is_archived": False, "user": self.direct_with}
        return {
            "id": self.id,
            "name": self.name,
            "is_channel": True,
            "is_im": False,
            "is_private": self.private,
            "is_archived": self.archived,
            "is_member": self.bot_invited,
        }


@dataclass
class UserGroup:
    id: str
    members: list[str]
    disabled: bool = False

    def to_slack(self, with_users: bool) -> Json:
        group = {"id": self.id, "team_id": TEAM_ID, "handle": self.id.lower(), "date_delete": int(self.disabled)}
        return group | ({"users": self.members} if with_users else {})


@dataclass
class Origin:
    """Where and when a person acted: what a trigger id and a response URL stand for."""

    user: str
    at: datetime
    channel: str | None = None
    message: Message | None = None
    trigger_used: bool = False
    responses: int = 0


@dataclass
class Workspace:
    clock: Callable[[], datetime]
    people: dict[str, Person] = field(default_factory=dict)
    channels: dict[str, Channel] = field(default_factory=dict)
    messages: list[Message] = field(default_factory=list)
    modals: dict[str, View] = field(default_factory=dict)  # by person
    homes: dict[str, View] = field(default_factory=dict)  # by person
    files: dict[str, bytes] = field(default_factory=dict)  # by the path of the address
    statuses: dict[tuple[str, str], str] = field(default_factory=dict)  # by channel and thread
    origins: dict[str, Origin] = field(default_factory=dict)
    usergroups: dict[str, UserGroup] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.lock = threading.RLock()
        self._ids = itertools.count(1)
        self._last_microsecond = 0
        self.add(Person(BOT_USER, "Steward"))

    def add(self, *entries: Person | Channel | UserGroup) -> None:
        for entry in entries:
            if isinstance(entry, Person):
                self.people[entry.id] = entry
            elif isinstance(entry, UserGroup):
                self.usergroups[entry.id] = entry
            else:
                self.channels[entry.id] = entry

    def new_id(self, prefix: str) -> str:
        return f"{prefix}{next(self._ids):08d}"

    def new_ts(self) -> str:
        with self.lock:
            self._last_microsecond = max(self._last_microsecond + 1, round(self.clock().timestamp() * 1e6))
            return "{}.{:06d}".format(*divmod(self._last_microsecond, 10**6))

    def person(self, user: str) -> Person:
        if user not in self.people:
            raise SlackError("user_not_found")
        return self.people[user]

    def channel(self, place: str) -> Channel:
        """Return a channel by its id, or a person's direct messages with Steward by their id."""
        if place in self.people:
            direct = Channel(f"D{place[1:]}", "directmessage", members={place}, direct_with=place)
            return self.channels.setdefault(direct.id, direct)
        if place not in self.channels:
            raise SlackError("channel_not_found")
        return self.channels[place]

    def post(
        self,
        place: str,
        user: str,
        text: str,
        *,
        blocks: Iterable[Json] = (),
        thread_ts: str | None = None,
        only_for: str | None = None,
        app: str | None = None,
    ) -> Message:
        with self.lock:
            channel = self.channel(place).id
            message = Message(channel, self.new_ts(), user, text, list(blocks), thread_ts, only_for, app=app)
            self.messages.append(message)
            return message

    def history(self, place: str) -> list[Message]:
        """Return a channel's messages, oldest first, with thread replies and without ephemeral messages."""
        channel = self.channel(place).id
        return [message for message in self.messages if message.channel == channel and not message.only_for]

    def ephemerals(self, user: str) -> list[Message]:
        return [message for message in self.messages if message.only_for == user]

    def message(self, place: str, ts: str) -> Message:
        for message in self.history(place):
            if message.ts == ts:
                return message
        raise SlackError("message_not_found")
