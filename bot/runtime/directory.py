"""TODO"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol


class Membership(StrEnum):
    MEMBER = "member"
    GUEST = "guest"
    OUTSIDER = "outsider"
    GONE = "gone"


@dataclass(frozen=True)
class Profile:
    name: str
    membership: Membership
    zone: str | None = None
    locale: str = ""


class Directory(Protocol):
    """The workspace's people. Both methods go over the network."""

    def profile(self, user_id: str) -> Profile: ...

    def id_by_email(self, email: str) -> str | None: ...
