"""Renders the parts of a message as text for one reader."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from string import Formatter
from typing import assert_never
from zoneinfo import ZoneInfo

from babel import Locale
from babel.dates import get_timezone_location
from babel.lists import format_list
from babel.numbers import format_currency, format_decimal
from babel.units import format_unit

from bot.locale import parts
from bot.locale.catalogue import Language, translate
from bot.locale.parts import Part, t

LOCALES: dict[Language, Locale] = {
    "en": Locale("en"),
    "zh-Hant": Locale("zh", script="Hant"),
    "zh-Hans": Locale("zh", script="Hans"),
}
UNITS = {"day": 86400, "hour": 3600, "minute": 60, "second": 1}

HAN, LATIN = "[一-鿿]", r"[^\s*\u2010-\u206f\u2e80-\uffef]"
SCRIPTS_MEET = re.compile(f"{HAN}{LATIN}|{LATIN}{HAN}")


@dataclass(frozen=True)
class Markup:
    """Writes each kind of part as plain text. A surface with its own markup, such as Slack, overrides the methods."""

    name_of: Callable[[str], str] = str

    def own(self, words: str) -> str:
        """Return Steward's own words, which may hold markup."""
        return words

    def foreign(self, text: str) -> str:
        """Return someone else's text, in which markup must have no effect."""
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
    """Renders parts in one language and time zone. `now` decides whether a date needs its year."""

    language: Language
    zone: ZoneInfo
    now: datetime
    name_zone: bool = False  # add the zone to each time, for a channel whose members are in several
    markup: Markup = field(default_factory=Markup)

    def read(self, part: Part) -> str:
        match part:
            case str():
                return self.markup.foreign(part)
            case int():
                return format_decimal(part, locale=self.locale)
            case parts.Text():
                return self._fill(translate(part.template, self.language), part.values)
            case parts.Listing(with_and=False):
                return (", " if self.language == "en" else "、").join(self.read(item) for item in part.items)
            case parts.Listing():
                items = {str(position): item for position, item in enumerate(part.items)}
                return self._fill(format_list([f"{{{name}}}" for name in items], locale=self.locale), items)
            case parts.Link():
                return self.markup.link(part.url, self.read(part.label))
            case parts.Mention():
                return self.markup.mention(part.user_id)
            case parts.Channel():
                return self.markup.channel(part.channel_id)
            case parts.Money():
                return self.markup.foreign(self._money(part))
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

    def _fill(self, template: str, values: Mapping[str, Part]) -> str:
        filled = ""
        for words, name, _, _ in Formatter().parse(template):
            for piece in (self.markup.own(words), self.read(values[name]) if name else ""):
                # Chinese puts a space around Latin words and numbers, and a template cannot know a value's script.
                apart = self.language != "en" and SCRIPTS_MEET.fullmatch(filled[-1:] + piece[:1])
                filled += f" {piece}" if apart else piece
        return filled

    def _money(self, money: parts.Money) -> str:
        amount = format_currency(money.amount, money.currency, locale=self.locale, decimal_quantization=False)
        # Taiwan's plain $ would be misread in an office that also pays in other dollars.
        return amount.replace("$", "NT$") if (self.language, money.currency) == ("zh-Hant", "TWD") else amount

    def _day(self, day: date) -> str:
        skeleton = "MMMEd" if day.year == self.now.astimezone(self.zone).year else "yMMMEd"
        return str(self.locale.datetime_skeletons[skeleton].apply(day, self.locale))

    def _zone_name(self, at: datetime) -> str:
        if not self.name_zone:
            return ""
        # Chinese does not use abbreviations such as CET, and names the city instead.
        return f" {at:%Z}" if self.language == "en" else self.read(t("({city} time)", city=self._city(self.zone.key)))

    def _city(self, zone: str) -> str:
        return get_timezone_location(ZoneInfo(zone), locale=self.locale, return_city=True)

    def _span(self, span: parts.Span) -> str:
        here = span.start.astimezone(self.zone)
        mine = self._hours(here, span.end, span.with_day) + self._zone_name(here)
        there = span.start.astimezone(ZoneInfo(span.zone)) if span.zone else here
        if not span.zone or there.utcoffset() == here.utcoffset():
            return mine
        theirs = self._hours(there, span.end, there.date() != here.date())
        city = self._city(span.zone)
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
        return re.sub(rf"(?<=\d)(?={HAN})", " ", " ".join(named[:2]))
