"""Finds the names of the people and channels that a request mentions."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field

from bot.contract.refusals import DirectoryDown
from bot.runtime import people
from bot.runtime.steward import Steward

MENTION = re.compile(r"<@(?P<person>[UW][A-Z0-9]{1,20})>|#(?P<channel>[CG][A-Z0-9]{4,20})\b")
MOST_NAMES = 200
MOST_LOOK_UPS = 20  # of those, in Slack
LONGEST_NAME = 60


@dataclass
class Names:
    """The names for one request. Each is looked up once, and one that cannot be had stays an id."""

    steward: Steward
    _known: dict[str, str] = field(default_factory=dict)
    _look_ups: int = 0

    def of(self, some_id: str) -> str:
        """Return a person's or a channel's name, or nothing."""
        if some_id not in self._known and len(self._known) < MOST_NAMES:
            name = self._channel(some_id) if some_id.startswith(("C", "G")) else self._person(some_id)
            self._known[some_id] = "" if name == some_id else " ".join(name.split())[:LONGEST_NAME]
        return self._known.get(some_id, "")

    def explain(self, text: str) -> list[str]:
        """Return a line for each id in a person's own words, which stay as they are since tools may copy them."""
        ids = dict.fromkeys(found["person"] or found["channel"] for found in MENTION.finditer(text))
        return [f"{one} is named {json.dumps(self.of(one), ensure_ascii=False)}." for one in ids if self.of(one)]

    def fill_in(self, text: str) -> str:
        """Return the text with a name before each id."""

        def named(found: re.Match[str]) -> str:
            sign, some_id = ("@", found["person"]) if found["person"] else ("#", found["channel"])
            return f"{sign}{name} ({some_id})" if (name := self.of(some_id)) else sign + some_id

        return MENTION.sub(named, text)

    def _person(self, user_id: str) -> str:
        with self.steward.read() as tx:
            name = people.actor(tx, user_id).name
        if name == user_id and self._may_ask():  # nothing is stored about someone who was only mentioned
            with suppress(DirectoryDown):
                return self.steward.directory.profile(user_id).name
            self._look_ups = MOST_LOOK_UPS  # or each further name would wait for its own time-out
        return name

    def _channel(self, channel: str) -> str:
        return (self._may_ask() and self.steward.chat.channel_name(channel)) or ""

    def _may_ask(self) -> bool:
        self._look_ups += 1
        return self._look_ups <= MOST_LOOK_UPS
