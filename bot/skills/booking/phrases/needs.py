"""Requests that say what is needed and name no resource: "a room for 8 with a screen". Every word must be used up."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from bot.sdk import Call, Context, Notice
from bot.sdk.text import NUMBER_WORDS, When, read_when
from bot.skills.booking import offers, resources
from bot.skills.booking.phrases import chinese, english
from bot.skills.booking.phrases.wording import Wording
from bot.skills.booking.slots import USUAL_LENGTH, Slot
from bot.skills.booking.wishes import Wish

LONGEST_MESSAGE = 250
NUMERALS = {word: count for word, count in NUMBER_WORDS.items() if count >= 2 and not word.isascii()}
# What people call the features that offices usually list in English.
ALSO_CALLED = {
    "screen": ("tv", "display", "屏幕", "螢幕", "显示屏", "顯示器"),
    "whiteboard": ("白板",),
    "projector": ("投影仪", "投影儀", "投影机", "投影機"),
    "video": ("视频", "視訊"),
}


@dataclass(frozen=True)
class Grammar:
    """Patterns, in which FEATURE, SITE and THING stand for the office's own words."""

    wording: Wording
    features: str
    site: str
    headcounts: tuple[str, ...]  # one with the group `bare` might be an hour instead
    sentence: str


ENGLISH = Grammar(
    english.ENGLISH,
    features=r",? (?:with|that has) (?:an? )?FEATURE(?:(?:,|,? and) (?:an? )?FEATURE)*(?=[ ,]|$)",
    site=r" (?:in|at) (?:the )?(?P<site>SITE)(?: office)?(?=[ ,]|$)",
    headcounts=(
        r" for (?P<count>[1-9]\d{0,2}) (?:people|persons?|attendees|of us)\b",
        r" (?P<count>[1-9]\d{0,2})[- ](?:person|seat)(?= (?:meeting |conference )?room)",
        r" for (?P<count>[1-9]\d{0,2})(?P<bare>)(?=$|,| (?:at|on|from|now|tomorrow|next|this|[a-z]+day)\b)",
    ),
    sentence=r"(?P<verb>(?:book|reserve)(?: me| us)? |(?:i|we) need )?(?:an?|any) (?P<thing>THING)(?:,? (?P<when>.+))?",
)
CHINESE = Grammar(
    chinese.CHINESE,
    features=r",?(?:要?有|[带帶]有?) ?FEATURE(?: ?[和、与與及] ?FEATURE)* ?的?",
    site=r"在?(?P<site>SITE)(?:[办辦]公室)? ?的?",
    headcounts=(
        r",?(?:能坐|可容[纳納])?(?<![\d:点點十周週期拜])"
        rf"(?P<count>[1-9]\d{{0,2}}|[{''.join(NUMERALS)}]) ?[个個位]?人的?",
    ),
    sentence=(
        rf"(?P<when>.*?),?{chinese.FOR_ME}(?P<verb>{chinese.BOOK})(?P<when2>.*?)的?(?:一?[个個间間张張台])? ?"
        r"(?P<thing>THING),? ?(?P<when3>.*)"
    ),
)


def understand(context: Context, message: str) -> Call | Notice | None:
    if len(message) > LONGEST_MESSAGE or "\n" in message:
        return None
    text = " ".join(unicodedata.normalize("NFKC", message).replace("’", "'").split())
    wish = _read(context, ENGLISH, text) or _read(context, CHINESE, text)
    if wish is None or not wish.is_left_to_steward:
        return None
    return wish.call(context) if wish.slot else offers.ask(context, wish)


def _read(context: Context, grammar: Grammar, text: str) -> Wish | None:
    wording = grammar.wording
    quoted, text = _take(wording.quoted_title, text)
    text = re.sub(f"^{wording.opening}|{wording.closing}$", "", text, flags=re.I)
    if not re.match(grammar.sentence.replace("THING", ".+"), text, re.I):  # most messages end here, with no query
        return None
    known = resources.in_use(context)
    features = _words(feature for resource in known for feature in resource.features)
    equipment = _words(feature for resource in known if resource.kind == "equipment" for feature in resource.features)
    sites = {resource.site.lower(): resource.site for resource in known if resource.site}

    wanted, text = _take(grammar.features.replace("FEATURE", _any(features)), text)
    site, text = _take(grammar.site.replace("SITE", _any(sites)), text)
    headcount, text = next((taken for one in grammar.headcounts if (taken := _take(one, text))[0]), (None, text))
    things = "|".join([*wording.kinds.values(), _any(equipment)])
    if not (match := re.fullmatch(grammar.sentence.replace("THING", things), text, re.I)):
        return None
    rest = " ".join(part for name, part in match.groupdict().items() if name.startswith("when") and part)
    title, rest = (quoted["title"].strip(), rest) if quoted else wording.take_title(rest)
    when = read_when(rest, context.local_now) if (rest := rest.strip(" ,")) else When()
    if when is None or not (match["verb"] or wanted or headcount):
        return None
    if headcount and "bare" in headcount.groupdict() and rest and not (when.start or wanted):
        return None

    kind = next((kind for kind, word in wording.kinds.items() if re.fullmatch(word, match["thing"], re.I)), None)
    named = re.findall(_any(features), wanted[0], re.I) if wanted else []
    return Wish(
        kind=kind or "equipment",
        slot=Slot(when.start, when.end or Slot.lasting(when.start).end) if when.start else None,
        window=when.window and Slot(when.window[0].replace(second=0, microsecond=0), when.window[1]),
        length=when.length or USUAL_LENGTH,
        title=title,
        attendees=(NUMERALS.get(headcount["count"]) or int(headcount["count"])) if headcount else None,
        features=tuple(features.get(word.lower(), word) for word in (named if kind else [match["thing"], *named])),
        site=sites.get(site["site"].lower(), site["site"]) if site else None,
    )


def _words(features: Iterable[str]) -> dict[str, str]:
    own = {feature.lower(): feature for feature in features}
    return {word: feature for name, feature in own.items() for word in ALSO_CALLED.get(name, ())} | own


def _any(words: Iterable[str]) -> str:
    """The longest first, and never inside a Latin word. With no words, it matches nothing."""
    choice = "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"
    return f"(?<![a-z])(?:{choice})(?![a-z])"


def _take(pattern: str, text: str) -> tuple[re.Match[str] | None, str]:
    match = re.search(pattern, text, re.I)
    return match, text[: match.start()] + text[match.end() :] if match else text
