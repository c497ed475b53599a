"""Puts the parts of a message into words for one reader."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from string import Formatter
from typing import assert_never
from zoneinfo import ZoneInfo

from babel import Locale
from babel.lists import format_list
from babel.numbers import format_currency, format_decimal
from babel.units import format_unit

from bot.locale import parts
from bot.locale.catalogue import Language, translate
from bot.locale.parts import Part, t

UNITS = {"day": 86400, "hour": 3600, "minute": 60, "second": 1}


@dataclass(frozen=True)
class Markup:
    """Plain text. A surface with markup of its own overrides these."""

    name_of: Callable[[str], str] = str

    def own(self, words: str) -> str:
        return words

    def foreign(self, text: str) -> str:
        return text

    def markdown(self, source: str) -> str:
        return source

    def code(self, text: str) -> str:
        return text

    def mention(self, user_id: str) -> str:
        return self.name_of(user_id)

    def channel(self, channel_id: str) -> str:
        return f"#{channel_id}"

    def link(self, url: str, label: str) -> str:
        return f"{label} ({url})"


@dataclass(frozen=True)
class Reader:
    language: Language
    zone: ZoneInfo
    now: datetime
    name_zone: bool = False  # for an audience that is spread over zones
    markup: Markup = field(default_factory=Markup)

    def read(self, part: Part) -> str:
        match part:
            case str():
                return self.markup.foreign(part)
            case int():
                return format_decimal(part, locale=self.locale)
            case parts.Text():
                return self._sentence(part)
            case parts.Listing():
                return format_list([self.read(item) for item in part.items], locale=self.locale)
            case parts.Link():
                return self.markup.link(part.url, self.read(part.label))
            case parts.Mention():
                return self.markup.mention(part.user_id)
            case parts.Channel():
                return self.markup.channel(part.channel_id)
            case parts.Money():
                amount = format_currency(part.amount, part.currency, locale=self.locale, decimal_quantization=False)
                return self.markup.foreign(amount)
            case parts.Moment():
                at = part.at.astimezone(self.zone)
                return f"{self._day(at.date())} {at:%H:%M}{self._zone_name(at)}"
            case parts.Span():
                return self._span(part)
            case parts.Day():
                return self._day(part.day)
            case parts.Duration():
                return self._duration(part.length)
            case parts.Markdown():
                return self.markup.markdown(part.markdown)
            case parts.Code():
                return self.markup.code(part.code)
            case _:
                assert_never(part)

    @property
    def locale(self) -> Locale:
        return LOCALES[self.language]

    def _sentence(self, text: parts.Text) -> str:
        pieces = Formatter().parse(translate(text.template, self.language))
        return "".join(
            self.markup.own(words) + (self.read(text.values[name]) if name else "") for words, name, _, _ in pieces
        )

    def _day(self, day: date) -> str:
        skeleton = "MMMEd" if day.year == self.now.astimezone(self.zone).year else "yMMMEd"
        return str(self.locale.datetime_skeletons[skeleton].apply(day, self.locale))

    def _zone_name(self, at: datetime) -> str:
        return f" {at:%Z}" if self.name_zone else ""

    def _span(self, span: parts.Span) -> str:
        here = span.start.astimezone(self.zone)
        mine = self._hours(here, span.end, span.with_day) + self._zone_name(here)
        there = span.start.astimezone(ZoneInfo(span.zone)) if span.zone else here
        if not span.zone or there.utcoffset() == here.utcoffset():
            return mine
        theirs = self._hours(there, span.end, there.date() != here.date())
        city = span.zone.rpartition("/")[2].replace("_", " ")
        return self.read(t("{time} ({local_time} in {city})", time=mine, local_time=theirs, city=city))

    def _hours(self, start: datetime, end: datetime, with_day: bool) -> str:
        end = end.astimezone(start.tzinfo)
        at_days_end = end.date() - start.date() == timedelta(days=1) and not (end.hour or end.minute)
        if end.date() != start.date() and not at_days_end:
            return f"{self._day(start.date())} {start:%H:%M} – {self._day(end.date())} {end:%H:%M}"
        hours = f"{start:%H:%M}–24:00" if at_days_end else f"{start:%H:%M}–{end:%H:%M}"
        return f"{self._day(start.date())} {hours}" if with_day else hours

    def _duration(self, length: timedelta) -> str:
        left = round(length.total_seconds())
        named: list[str] = []
        for unit, seconds in UNITS.items():
            count, left = divmod(left, seconds)
            if count or (unit == "second" and not named):
                named.append(format_unit(count, f"duration-{unit}", locale=self.locale))
        return " ".join(named[:2])


LOCALES: dict[Language, Locale] = {
    "en": Locale("en"),
    "zh-Hant": Locale("zh", script="Hant"),
    "zh-Hans": Locale("zh", script="Hans"),
}
