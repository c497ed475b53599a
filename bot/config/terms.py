"""The kinds of value that config is written in."""

import re
from collections.abc import Iterable
from datetime import timedelta
from enum import IntEnum, StrEnum
from pathlib import Path
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationInfo

SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}


class Settings(BaseModel):
    """A part of `steward.yml`. A misspelt key is refused rather than ignored."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, str_strip_whitespace=True)

    def people(self) -> Iterable[tuple[tuple[str | int, ...], str]]:
        """The member IDs and groups that a skill's settings name, each with its key, for `steward doctor` to check."""
        return ()


class Level(IntEnum):
    L0 = 0  # hands the request to a person
    L1 = 1  # drafts, and a person acts
    L2 = 2  # proposes, and a person decides
    L3 = 3  # acts, and lists it for review
    L4 = 4  # acts
    L5 = 5  # acts, whatever the signals


class Effect(StrEnum):
    """From the mildest to the gravest."""

    READ = "read"
    REVERSIBLE = "reversible"
    REVOCABLE = "revocable"
    IRREVERSIBLE = "irreversible"


class OnTimeout(StrEnum):
    PROCEED = "proceed"
    ESCALATE = "escalate"
    EXPIRE = "expire"


def parse_level(value: object) -> Level:
    if isinstance(value, Level):
        return value
    if (name := str(value).strip().upper()) not in Level.__members__:
        raise ValueError("write a level from L0 to L5")
    return Level[name]


def parse_duration(value: object) -> timedelta:
    if isinstance(value, timedelta):
        return value
    match = re.fullmatch(r"(\d{1,5}(?:\.\d+)?) ?([smhd])", str(value).strip().lower())
    if not match or not float(match[1]):
        raise ValueError("write a duration above zero with its unit, such as 45s, 120m, 2h or 1d")
    return timedelta(seconds=float(match[1]) * SECONDS[match[2]])


def _known_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValueError("write a time zone by its IANA name, such as Europe/Berlin") from None
    return name


def _shaped(pattern: str, mend: str) -> AfterValidator:
    def check(value: str) -> str:
        if not re.fullmatch(pattern, value):
            raise ValueError(mend)
        return value

    return AfterValidator(check)


def _beside_config(path: Path, info: ValidationInfo) -> Path:
    return Path((info.context or {}).get("folder", ".")) / path.expanduser()


WrittenLevel = Annotated[Level, BeforeValidator(parse_level)]
WrittenDuration = Annotated[timedelta, BeforeValidator(parse_duration)]
ZoneName = Annotated[str, AfterValidator(_known_zone)]
ConfigPath = Annotated[Path, AfterValidator(_beside_config)]
USER_ID = r"[UW][A-Z0-9]+"
UserId = Annotated[str, _shaped(USER_ID, "write a member ID such as U012AB3CD (profile, ⋮, Copy member ID)")]
ChannelId = Annotated[str, _shaped(r"[CG][A-Z0-9]+", "write a channel ID such as C012AB3CD (channel details, About)")]
Currency = Annotated[str, _shaped(r"[A-Z]{3}", "write a currency by its three capitals, such as USD")]
HttpAddress = Annotated[str, _shaped(r"https?://[^\s/]+\S*", "write an address that starts with http:// or https://")]
