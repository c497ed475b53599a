"""The interface through which Steward asks the workspace about its people."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol


class Membership(StrEnum):
    """How a person belongs to the workspace."""

    MEMBER = "member"
    GUEST = "guest"
    OUTSIDER = "outsider"
    GONE = "gone"


@dataclass(frozen=True)
class Profile:
    """What the workspace says about a person."""

    name: str
    membership: Membership
    zone: str | None = None
    locale: str = ""


class Directory(Protocol):
    """The workspace's list of people. Both methods go over the network, and may raise `DirectoryDown`."""

    def profile(self, user_id: str) -> Profile: ...

    def id_by_email(self, email: str) -> str | None: ...
