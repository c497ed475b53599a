"""Takes the emoji, styles and quotes off a message, so that "*yes* :+1:" is read as "yes"."""

import re
from collections.abc import Iterator

from bot.locale.text import MAX_CHARACTERS, bare

# Slack sends an emoji as :name:, unless the message's blocks gave its character. The :30: of 10:30:45 is none.
EMOJI = (
    r"(?::(?!\d+:)[a-z0-9_+'-]{1,100}:|(?<!\d):\d{1,4}:"
    r"|[\u200d\u20e3\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\ufe0f\U0001f000-\U0001faff\U000e0020-\U000e007f]"
    r"|[‼ℹ↩↪▶◀⤴⤵])"
)
EMOJI_RUN = re.compile(rf"{EMOJI}(?:\s*{EMOJI})*")
OBJECTION = re.compile(
    r"[👎❌❎✖✗✘🚫⛔🛑🙅✋🤚❓❔🤔]|:(?:[a-z0-9]{1,20}[_-]){0,3}"
    r"(?:(?<=:)-1|x|no|nope|not|stop|cancel|reject(?:ed)?|deny|denied|negative|thumbs_?down|octagonal|question|thinking"
    r"|raised_hand|raised_back|(?<=:)hand|wait)[:_-]"
)
# The emoji that leave a yes a yes: glad faces and hands, ticks, hearts, plants, food, parties, animals and work.
FRIENDLY_SIGNS = re.compile(
    "[😀-😇😉-😎😗-😝☺🙂🤗🤩🥰🥳🤠🤓🫡👍👌👏👋👊🙌🙏🙋🙆🙇🤝🤘🤙🤞🤟💪✌✊🫶🫰✅✔✓☑🆗💯❤♥💓💕-💜🧡🤍🤎🖤"
    "⭐✨⚡☀☕🔥🚀💫💃🕺💐💡💻💼📅📆🗓📌📓📝🌈🌞🌟🌱-🎓🎯🎵🎶🏅🏆🥂🥇🦄🐀-🐼‼▶♀♂🏻-🏿\u200d\ufe0f]"
)
FRIENDLY_NAMES = re.compile(
    r":(?:\+1|100|thumbs_?up(?:_all)?|ok(?:_hand|_woman)?|(?:wo)?man-(?:gesturing-ok|raising-hand|bowing)|yes|approved?"
    r"|(?:white|heavy)_check_mark|ballot_box_with_check|check|done|lgtm|shipit|thanks|thank[_-]?you|skin-tone-\d"
    r"|smile|smiley|grin|grinning|laughing|joy|sweat_smile|blush|relaxed|relieved|innocent|wink|yum|sunglasses"
    r"|(?:slightly_smiling|hugging|partying|saluting|nerd)_face|simple_smile|star-struck|smiling_face_with_3_hearts"
    r"|pray|clap|wave|bow|raised_hands|raising_hand|handshake|muscle|v|fist|the_horns|call_me_hand|crossed_fingers"
    r"|heart(?:s|_eyes|_hands)?|(?:blue|green|yellow|orange|purple|white|sparkling)_heart|tada|confetti_ball|balloon"
    r"|party[_-]?(?:parrot|blob)|sparkles|star2?|zap|sunny|rainbow|fire|rocket|dancer|dart|trophy|gift|coffee|cake"
    r"|birthday|pizza|beers?|champagne|dog|cat|unicorn_face|bulb|computer|calendar|date|pushpin|notebook|memo):"
)
# As in Slack, a mark inside a word is no style: 2*3*4, snake_case_name. Chinese has no spaces, so it may touch one.
STYLED = "|".join(
    rf"(?<![A-Za-z0-9{mark}])[{mark}]{{1,3}}(?!\s)([^{mark}\n]+)(?<!\s)[{mark}]{{1,3}}(?![A-Za-z0-9])" for mark in "*_`"
)
STYLED_OUTSIDE_QUOTES = re.compile(rf'("[^"]*"|“[^“”]*”|「[^「」]*」)|{STYLED}')
STRUCK = re.compile(r"(?<![^\W_])(?<!~)~{1,2}(?!\s)[^~\n]+(?<!\s)~{1,2}(?![^\W_])")  # but not 2~3pm, or 好~謝謝~
QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’", "「": "」", "『": "』"}
WRAPPERS = {mark: mark for mark in ("```", "`", "**", "*", "_")} | QUOTES
FULL_STOPS = " .!?。！？"
MOST_LAYERS = 5


def readings(message: str) -> list[str]:
    """Return the message as it was written, and then with less and less around it.

    A request is taken by its first reading that is understood, so "todo: buy cake 🎂" keeps its emoji. A message
    that is all struck through has no reading.
    """
    if len(message) > MAX_CHARACTERS:  # too long for a simple request
        return [message.strip()]
    if not undecorated(message) and STRUCK.search(message):
        return []
    peeled = list(_peeled(message))
    return list(dict.fromkeys([*peeled, *map(_without_styles, peeled)]))


def undecorated(message: str) -> str:
    """Return the message's words alone, less any that are struck through. For what holds no text to be kept."""
    *_, inside = _peeled(EMOJI_RUN.sub(" ", STRUCK.sub(" ", message)))
    return _without_styles(inside)


def is_friendly(message: str) -> bool:
    """Return whether each emoji in the message, if it has any, is known neither to object nor to doubt."""
    return all(FRIENDLY_SIGNS.match(emoji) or FRIENDLY_NAMES.match(emoji) for emoji in re.findall(EMOJI, message))


def _objects(message: str) -> bool:
    """Return whether the message has an emoji that says no, stop or "I'm not sure"."""
    return OBJECTION.search(message) is not None


def _peeled(message: str) -> Iterator[str]:
    """Yield the message, and what is left as each layer comes off."""
    yield (text := message.strip())
    for _ in range(MOST_LAYERS):
        if (inside := _inside(text)) is None:
            return
        yield (text := inside.strip())


def _inside(text: str) -> str | None:
    """Return the text without its outermost decoration. An emoji that objects is none: it may change the meaning."""
    if (first := EMOJI_RUN.match(text)) and not _objects(first[0]):
        return text[first.end() :]
    if text.startswith("> ") and "\n" not in text:
        return text[2:]
    sentence = text.rstrip(FULL_STOPS)
    ending = text[len(sentence) :].strip()
    for opening, closing in WRAPPERS.items():
        inside = sentence[len(opening) : -len(closing)]
        # In "*to-do:* call *Ann*", the first and the last mark are no pair.
        if inside and sentence == opening + inside + closing and f"{closing} " not in inside:
            return inside + ending
    last = next((run for run in EMOJI_RUN.finditer(sentence) if run.end() == len(sentence)), None)
    if last and not _objects(last[0]):
        return sentence[: last.start()].rstrip() + ending
    request = bare(text)  # courtesies may stand outside the emoji, as in "hi 👋 help"
    at_an_end = any(run.start() == 0 or run.end() == len(request) for run in EMOJI_RUN.finditer(request))
    return request if at_an_end and request != text else None


def _without_styles(text: str) -> str:
    for _ in "*_`":  # each may be inside the others
        text = STYLED_OUTSIDE_QUOTES.sub(lambda found: found[found.lastindex or 0], text)
    return text
