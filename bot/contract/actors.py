"""TODO"""

from dataclasses import dataclass
from zoneinfo import ZoneInfo

from bot.locale import Mention, Part
from bot.locale.catalogue import Language
from bot.policy.permission import Mode

STEWARD = "steward"  # as an actor
AGENT_PREFIX = "agent:"


@dataclass(frozen=True)
class Actor:
    """A person, another agent or Steward. It comes from the signed envelope or the token, never from an argument."""

    id: str
    name: str
    zone: ZoneInfo
    language: Language
    is_admin: bool
    is_served: bool
    mode: Mode
    has_left: bool = False  # their Slack account is deactivated

    @property
    def is_agent(self) -> bool:
        return self.id.startswith(AGENT_PREFIX)


def is_person(address: str) -> bool:
    return address.startswith(("U", "W"))


def mention(actor_id: str) -> Part:
    return Mention(actor_id) if is_person(actor_id) else actor_id.removeprefix(AGENT_PREFIX)
