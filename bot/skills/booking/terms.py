"""The kinds of value that booking rules are written in."""

from collections.abc import Mapping
from datetime import date, datetime, time, timedelta
from typing import Annotated, Any, Generic, Self, TypeVar
from zoneinfo import ZoneInfo

from pydantic import BeforeValidator, Field, PlainValidator, model_validator

from bot.sdk import Settings
from bot.sdk.settings import Word, parse_duration

T = TypeVar("T")
LIFTED = "none"


class Rule(Settings, Generic[T]):
    """Written as its bare value, it refuses. With `approvers`, what breaks it goes to that group instead."""

    value: T
    approvers: Word | None = None

    @model_validator(mode="before")
    @classmethod
    def _bare(cls, written: object) -> object:
        is_spelled_out = isinstance(written, Mapping) and {"value", "approvers"} & written.keys()
        return written if is_spelled_out else {"value": written}


def _day_or_time(written: object) -> date:
    text = str(written).strip()
    try:
        if ":" not in text:
            found = date.fromisoformat(text)
        else:
            found = datetime.strptime(text.replace("T", " "), "%Y-%m-%d %H:%M")  # noqa: DTZ007 - the resource's clock
    except ValueError:
        raise ValueError("write a day such as 2030-12-24, or a time such as 2030-12-24 13:00") from None
    if not 1970 < found.year < 2200:
        raise ValueError("the year is out of range")
    return found


DayOrTime = Annotated[date, PlainValidator(_day_or_time)]


class Closed(Settings):
    """A day, a run of days with its last included, or a stretch between two times, on the resource's clock."""

    start: DayOrTime = Field(alias="from")
    to: DayOrTime | None = None
    reason: Word | None = None
    approvers: Word | None = None

    @model_validator(mode="before")
    @classmethod
    def _bare(cls, written: object) -> object:
        return written if isinstance(written, Mapping) else {"from": written}

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        start, end = self.between(ZoneInfo("UTC"))
        if end <= start:
            raise ValueError("`to` must come after `from`")
        return self

    def between(self, zone: ZoneInfo) -> tuple[datetime, datetime]:
        start = self.start if isinstance(self.start, datetime) else datetime.combine(self.start, time())
        last = self.to or start.date()
        end = last if isinstance(last, datetime) else datetime.combine(last + timedelta(days=1), time())
        return start.replace(tzinfo=zone), end.replace(tzinfo=zone)


def _quota(written: object) -> int | timedelta:
    if str(written).isdecimal() and int(str(written)):
        return int(str(written))
    try:
        return parse_duration(written)
    except ValueError:
        raise ValueError("write a number of bookings ahead, such as 5, or a time for each week, such as 8h") from None


def _listed(written: Any) -> Any:
    return written if isinstance(written, list | tuple) else [written]


def _lifted(written: Any) -> Any:
    if written is None:
        raise ValueError(f"this is empty; give it a value, take it out, or write `{LIFTED}` to lift a wider rule")
    return None if str(written).lower() == LIFTED else written


Quota = Annotated[int | timedelta, PlainValidator(_quota)]
People = Annotated[tuple[Word, ...], BeforeValidator(_listed), Field(min_length=1)]  # groups and member IDs
ClosedTimes = Annotated[tuple[Closed, ...], BeforeValidator(_listed)]
Liftable = Annotated[T | None, BeforeValidator(_lifted)]
