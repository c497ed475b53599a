"""Takes a message apart into its intent, its resource, its time and its details."""

import re
from dataclasses import dataclass

from bot.sdk import Context
from bot.sdk.text import When, read_when
from bot.skills.booking.domain import resources
from bot.skills.booking.phrases.chinese import CHINESE
from bot.skills.booking.phrases.english import ENGLISH
from bot.skills.booking.phrases.grammar import LONGEST_MESSAGE, NAMED, Grammar, Intent, normalize
from bot.skills.booking.phrases.times import read_repetition
from models.bookings import Resource


@dataclass(frozen=True)
class Request:
    """What a message asks for."""

    intent: Intent
    when: When
    resource: Resource | None = None
    kind: str | None = None
    title: str | None = None
    attendees: int | None = None
    repeat: str | None = None  # an RRULE
    target: str = ""  # a change's new time, which can be read only once the booking is known
    destination: Resource | None = None


def parse(context: Context, message: str) -> Request | None:
    """Return the request in the message, or None if any word of it is not understood."""
    if len(message) > LONGEST_MESSAGE or NAMED in message or "\n" in message.strip():
        return None
    known = resources.in_use(context)
    requests = (_parse_in(grammar, context, known, message) for grammar in (ENGLISH, CHINESE))
    return next(filter(None, requests), None)


def _parse_in(grammar: Grammar, context: Context, known: list[Resource], message: str) -> Request | None:
    quoted, text = _take(grammar.quoted_title, normalize(message))
    named, text = _take_names(known, text)
    text = grammar.without_courtesies(text)
    for intent, sentence in grammar.sentences:
        if not (match := re.fullmatch(sentence, text, re.I)):
            continue
        parts = match.groupdict("")
        meant = list(named)
        destination = meant.pop() if parts.get("destination") else None
        if len(meant) > 1 or len(named) != text.count(NAMED):
            continue
        title, rest = quoted and quoted["title"].strip(), f"{parts.get('when', '')} {parts.get('when2', '')}".strip()
        if not title:
            title, rest = grammar.take_title(rest)
        headcount, rest = _take(grammar.headcount, rest)
        rest = rest.strip(" ,")
        when = read_when(rest, context.local_now) if rest else When()
        series = read_repetition(rest, context.local_now) if when is None and intent is Intent.BOOK and meant else None
        when = series.when if series else when
        if when is None or (title and intent is not Intent.BOOK):
            continue
        kind = grammar.kind_of(parts.get("kind", ""))
        attendees = int(headcount["count"]) if headcount else None
        repeat, target = series.rule.as_rrule() if series else None, parts.get("target", "").strip()
        return Request(intent, when, meant[0] if meant else None, kind, title, attendees, repeat, target, destination)
    return None


def _take(pattern: str, text: str) -> tuple[re.Match[str] | None, str]:
    """Return the pattern's first match, and the text with a space in its place."""
    match = re.search(pattern, text, re.I)
    return match, normalize(f"{text[: match.start()]} {text[match.end() :]}") if match else text


def _take_names(known: list[Resource], text: str) -> tuple[list[Resource], str]:
    """Return every resource that a name in the text may mean, in order, and the text with `NAMED` for each name.

    Longer names are tried first, since "Fuji East" is not Fuji.
    """
    meanings: dict[str, list[Resource]] = {}
    lowered = text.lower()
    for resource in known:
        for label in map(normalize, resources.labels(resource)):
            if label in lowered and not re.fullmatch(r"\d\d?", label):  # a small number is an hour or a day
                meanings.setdefault(label, []).append(resource)
    if not meanings:
        return [], text
    labels = sorted(meanings, key=len, reverse=True)
    name = re.compile(rf"(?<![a-z0-9])(?:{'|'.join(f'({re.escape(label)})' for label in labels)})(?![a-z0-9])", re.I)
    named = [one for match in name.finditer(text) for one in meanings[labels[(match.lastindex or 1) - 1]]]
    return named, name.sub(NAMED, text)
