"""Takes a message apart. A reading decides a real booking, so it uses up every word or is not given."""

import re
import unicodedata
from dataclasses import dataclass

from bot.sdk import Context
from bot.sdk.text import When, read_when
from bot.skills.booking import resources
from bot.skills.booking.phrases.chinese import CHINESE
from bot.skills.booking.phrases.english import ENGLISH
from bot.skills.booking.phrases.repeats import read_series
from bot.skills.booking.phrases.wording import NAMED, Aim, Wording
from models.bookings import Resource

LONGEST_MESSAGE = 250


@dataclass(frozen=True)
class Reading:
    aim: Aim
    when: When
    resource: Resource | None = None
    kind: str | None = None
    title: str | None = None
    attendees: int | None = None
    repeat: str | None = None  # an RRULE
    target: str = ""  # a change's new time, which can be read only once the booking is known
    destination: Resource | None = None


def read(context: Context, message: str) -> Reading | None:
    if len(message) > LONGEST_MESSAGE or NAMED in message or "\n" in message.strip():
        return None
    known = resources.in_use(context)
    readings = (_read_in(wording, context, known, message) for wording in (ENGLISH, CHINESE))
    return next(filter(None, readings), None)


def _read_in(wording: Wording, context: Context, known: list[Resource], message: str) -> Reading | None:
    quoted, text = _take(wording.quoted_title, _plain(message))
    named, text = _take_names(known, text)
    text = re.sub(f"^{wording.opening}|{wording.closing}$", "", text, flags=re.I)
    for aim, sentence in wording.sentences:
        if not (match := re.fullmatch(sentence, text, re.I)):
            continue
        parts = match.groupdict("")
        meant = list(named)
        destination = meant.pop() if parts.get("destination") else None
        if len(meant) > 1 or len(named) != text.count(NAMED):
            continue
        title, rest = quoted and quoted["title"].strip(), f"{parts.get('when', '')} {parts.get('when2', '')}".strip()
        if not title:
            title, rest = wording.take_title(rest)
        headcount, rest = _take(wording.headcount, rest)
        rest = rest.strip(" ,")
        when = read_when(rest, context.local_now) if rest else When()
        series = read_series(rest, context.local_now) if when is None and aim is Aim.BOOK and meant else None
        when = series.when if series else when
        if when is None or (title and aim is not Aim.BOOK):
            continue
        kind = next(
            (kind for kind, word in wording.kinds.items() if re.fullmatch(word, parts.get("kind", ""), re.I)), None
        )
        attendees = int(headcount["count"]) if headcount else None
        repeat, target = series.rule.written if series else None, parts.get("target", "").strip()
        return Reading(aim, when, meant[0] if meant else None, kind, title, attendees, repeat, target, destination)
    return None


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").split())


def _take(pattern: str, text: str) -> tuple[re.Match[str] | None, str]:
    match = re.search(pattern, text, re.I)
    return match, _plain(f"{text[: match.start()]} {text[match.end() :]}") if match else text


def _take_names(known: list[Resource], text: str) -> tuple[list[Resource], str]:
    """Every resource that each name may mean, in order. The longest name goes first: "Fuji East" is not Fuji."""
    meanings: dict[str, list[Resource]] = {}
    lowered = text.lower()
    for resource in known:
        for label in map(_plain, resources.labels(resource)):
            if label in lowered and not re.fullmatch(r"\d\d?", label):  # a small number is an hour or a day
                meanings.setdefault(label, []).append(resource)
    if not meanings:
        return [], text
    labels = sorted(meanings, key=len, reverse=True)
    name = re.compile(rf"(?<![a-z0-9])(?:{'|'.join(f'({re.escape(label)})' for label in labels)})(?![a-z0-9])", re.I)
    named = [one for match in name.finditer(text) for one in meanings[labels[(match.lastindex or 1) - 1]]]
    return named, name.sub(NAMED, text)
