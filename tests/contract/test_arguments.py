from datetime import UTC, date, datetime
from decimal import Decimal
from typing import Literal
from zoneinfo import ZoneInfo

import pytest
from pydantic import Field

from bot.contract.arguments import Arguments, LocalTime, parse
from bot.contract.refusals import Refusal
from bot.locale import Reader

BERLIN = ZoneInfo("Europe/Berlin")


class Sample(Arguments):
    title: str = Field("Talk", min_length=1, max_length=5)
    people: int = Field(1, ge=1, le=10)
    amount: Decimal = Field(Decimal(1), gt=0)
    kind: Literal["room", "desk"] = "room"
    day: date | None = None
    start: LocalTime | None = None


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("title", " ", "This is required."),
        ("title", None, "This is required."),
        ("title", "Too long", "This can have at most 5 characters."),
        ("people", 0, "This must be at least 1."),
        ("people", 11, "This must be at most 10."),
        ("people", 1.5, "This must be a whole number."),
        ("amount", 0, "This must be more than 0."),
        ("amount", "NaN", "This must be a number."),
        ("kind", "boat", "This must be one of these: 'room', 'desk'."),
        ("day", "soon", "This must be a date, such as 2030-12-24."),
        ("start", "soon", "This must be a date and time, such as 2030-12-24T14:00."),
        ("start", "2030-03-31T02:30", "The clocks skip that time."),
        ("start", "9999-01-01T00:00", "The year is out of range."),
        ("colour", "red", "This value can't be used: Extra inputs are not permitted."),
    ],
)
def test_a_bad_value_is_explained_in_stewards_own_words(name, value, words):
    with pytest.raises(Refusal) as refused:
        parse(Sample, {name: value}, BERLIN)
    assert Reader("en", BERLIN, datetime(2030, 1, 7, tzinfo=UTC)).read(refused.value.by_field[name]) == words
