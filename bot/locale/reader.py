"""Renders the parts of a message as text for one reader."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from string import Formatter
from typing import TypeAlias, assert_never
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
class OwnWords:
    """Steward's own words in the reader's language. Unlike a plain string, they may hold markup."""

    words: str


Piece: TypeAlias = OwnWords | str | parts.Link | parts.Mention | parts.Channel | parts.Markdown | parts.Code


@dataclass(frozen=True)
class Reader:
    """Renders parts in one language and time zone. `now` decides whether a date needs its year."""

    language: Language
    zone: ZoneInfo
    now: datetime
    name_zone: bool = False  # add the zone to each time, for a channel whose members are in several
    name_of: Callable[[str], str] = str  # a person's name by their id, for a mention in plain text

    def read(self, part: Part) -> str:
        """Return a part as plain text."""
        return "".join(map(self.plain, self.pieces(part)))

    def pieces(self, part: Part) -> list[Piece]:
        """Return a part translated and filled in, as a flat list in which others' text stays apart from Steward's."""
        match part:
            case parts.Text():
                return self._fill(translate(part.template, self.language), part.values)
            case parts.Listing():
                items = {str(position): item for position, item in enumerate(part.items)}
                places, comma = [f"{{{name}}}" for name in items], ", " if self.language == "en" else "、"
                template = format_list(places, locale=self.locale) if part.with_and else comma.join(places)
                return self._fill(template, items)
            case int():
                return [OwnWords(format_decimal(part, locale=self.locale))]
            case parts.Money():
                return [OwnWords(self._money(part))]
            case parts.Moment():
                at = part.at.astimezone(self.zone)
                return [OwnWords(f"{self._day(at.date())} {at:%H:%M}{self._zone_name(at)}")]
            case parts.Span():
                return [OwnWords(self._span(part))]
            case parts.Day():
                return [OwnWords(self._day(part.day))]
            case parts.Duration():
                return [OwnWords(self._duration(part.length))]
            case _:
                return [part] if part else []

    def plain(self, piece: Piece) -> str:
        match piece:
            case str(text) | OwnWords(text) | parts.Markdown(text) | parts.Code(text):
                return text
            case parts.Link():
                return f"{self.read(piece.label)} ({piece.url})"
            case parts.Mention():
                return self.name_of(piece.user_id)
            case parts.Channel():
                return f"#{piece.channel_id}"
            case _:
                assert_never(piece)

    @property
    def locale(self) -> Locale:
        return LOCALES[self.language]

    def _fill(self, template: str, values: Mapping[str, Part]) -> list[Piece]:
        filled: list[Piece] = []
        for words, name, _, _ in Formatter().parse(template):
            for pieces in ([OwnWords(words)] if words else [], self.pieces(values[name]) if name else []):
                if filled and pieces and self._need_space(filled[-1], pieces[0]):
                    filled.append(OwnWords(" "))
                filled += pieces
        return filled

    def _need_space(self, before: Piece, after: Piece) -> bool:
        """Chinese puts a space around Latin words and numbers, and a template cannot know a value's script."""
        return self.language != "en" and bool(SCRIPTS_MEET.fullmatch(self._edges(before)[-1:] + self._edges(after)[:1]))

    def _edges(self, piece: Piece) -> str:
        return "@" if isinstance(piece, parts.Mention) else self.plain(piece)  # a name would cost a query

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
