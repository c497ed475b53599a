"""Who is acting: a person, another agent or Steward itself."""

from dataclasses import dataclass
from zoneinfo import ZoneInfo

from bot.locale import Mention, Part
from bot.locale.catalogue import Language
from bot.policy.permission import Mode

STEWARD = "steward"  # as an actor
AGENT_PREFIX = "agent:"


@dataclass(frozen=True)
class Actor:
    """A person, another agent or Steward. It comes from Slack's signed request or a token, never an argument."""

    id: str
    name: str
    zone: ZoneInfo
    language: Language
    is_admin: bool
    is_served: bool
    mode: Mode
    has_left: bool = False  # their Slack account is deactivated
    chose_language: bool = False  # by `/steward language`, and not in Slack

    @property
    def is_agent(self) -> bool:
        return self.id.startswith(AGENT_PREFIX)


def is_person(address: str) -> bool:
    """Return whether this id is a Slack member's, and not a channel's, an agent's or Steward's."""
    return address.startswith(("U", "W"))


def mention(actor_id: str) -> Part:
    """Return an actor as part of a sentence: a mention for a person, and a plain name for any other."""
    return Mention(actor_id) if is_person(actor_id) else actor_id.removeprefix(AGENT_PREFIX)
