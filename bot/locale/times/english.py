"""The English grammar. Its patterns see the text as `_respell` leaves it: "3 pm", "22th", "1 hours"."""

import re
from datetime import timedelta

from bot.locale.numbers import ORDINALS, TENS, UNDER_TWENTY
from bot.locale.times import grammar
from bot.locale.times.grammar import ClockTime, Grammar, TimeParts, Unclear, calendar_date, numeric_date

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
DAYS = {"today": 0, "tomorrow": 1, "day after tomorrow": 2}
PERIODS = {
    "am": grammar.AM,
    "pm": grammar.PM,
    "morning": grammar.MORNING,
    "afternoon": grammar.AFTERNOON,
    "evening": grammar.EVENING,
    "night": grammar.NIGHT,
}

ON = r"(?:(?:on|for|of) )?"
MONTH = (
    r"(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?)"
)
WEEKDAY = r"(mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun|(?:mon|tues|wednes|thurs|fri|satur|sun)day)"
DAY = r"(?:the )?(\d\d?)(?:th)?"
YEAR = r"(2[01]\d\d)"
PERIOD = r"(morning|afternoon|evening|night)"

AT = r"(?:(?:starting|beginning) )?(?:(?:at|from) )?(?:(?:around|about) )?"
HALF = r"(?: [ap]m| in the (?:morning|afternoon|evening)| at night)"
# These can only be a time of day. "23.04" may be a date and "2030" a year, so they need a word beside them.
PLAIN_CLOCK = (
    rf"(?:noon|midnight|\d\d?(?:[:.]?\d\d| (?:15|[2-5]\d))?(?: oclock)?{HALF}{{1,2}}|\d\d?(?::\d\d)? oclock"
    r"|\d\d?:\d\d|\d\d?\.(?:00|1[3-9]|[2-5]\d)|(?:0\d|1[0-8])[0-5][05]|(?:\d\d:?\d\d) hours)"
)
ANY_CLOCK = rf"(?:{PLAIN_CLOCK}|\d\d?(?:\.\d\d)?|\d\d[0-5][05])"
SPOKEN_CLOCK = rf"\d\d? (?:past|after|minutes past|minutes to) (?:noon|\d\d?(?: oclock)?{HALF}?)"
CLOCK = rf"(?:{SPOKEN_CLOCK}|{ANY_CLOCK})"
UNTIL = r"(?:to|until|till?|'til|through|thru|ending at|and ending at)"
LENGTH = r"(?:\d\d?(?:\.\d\d?)? hours|\d\d? hours (?:and )?\d\d? minutes|\d{1,3} minutes)"

AMBIGUOUS = [
    r"^\d{1,3}$",  # as likely a day, a room or a head count
    rf"\b[1-5]th {WEEKDAY}\b",  # the second Friday, or Friday the 2nd?
    r"\bsun.{0,120}next week|next week.{0,120}\bsun",  # Sunday opens the week for some and closes it for others
]

CARDINALS = {word: number for word, number in UNDER_TWENTY.items() if number} | TENS
NUMBERS = CARDINALS | ORDINALS

UNIT = "|".join(word for word, number in NUMBERS.items() if number < 10)
NUMBER = rf"\b(?:(?:{'|'.join(TENS)})[ -](?:{UNIT})|{'|'.join(NUMBERS)})\b"
HOUR_WORD = "|".join(list(CARDINALS)[:12])
CLOCK_IN_WORDS = rf"\b({HOUR_WORD})[ -](?:oh? ({UNIT})\b|(?=ten|fifteen|twenty|thirty|forty|fifty)({NUMBER}))"
# These are checked first, because respelling would hide their ambiguity.
AMBIGUOUS_AS_WRITTEN = [
    r"(?<!from )\b(?:five|ten|twenty) (?:to|till?) |\b(?:at|around|about) (?:5|10|20) to ",  # 1:50, or four hours?
    r"\dt[\d:]+ ?-|\d -[01]\d|:\d\d-\d{4}|:\d\d:\d\d-|\d-\d\d (?:1[3-9]|2\d):\d\d-0",  # an offset from UTC
]

RESPELLINGS = {
    r"(?<![a-z])([ap])\.? ?m\b\.?": r"\1m",
    r"(?<=[a-z])\.(?= )": "",
    r"(?<=\d)([ap])\b": r"\1m",
    r"(?<=\d) ?o'? ?clock\b": " oclock",
    r"(?<=\d) ?([ap]m)\b": r" \1",
    r"(?<=\d)(?:st|nd|rd|th)\b": "th",
    r"(?<=\d)t(?=\d\d:)": " ",
    r"(?<![\d:])(\d\d?:\d\d):00\b": r"\1",
    r" ?@ ?": " at ",
    r" ?- ?": "-",
    r"\b(?:tmrw?|tmw|tomm?orr?ow)\b": "tomorrow",
    r"\btonite\b": "tonight",
    r" sharp\b": "",
    r"\b(?:12 )?(?:noon|midday)\b": "noon",
    r"\b12 midnight\b": "midnight",
    r"-?(?<![a-z])(?:hours?|hrs?)\b|(?<=\d) ?h(?![a-z])": " hours ",
    r"-?(?<![a-z])(?:minutes?|mins?)\b|(?<=\d) ?m\b": " minutes ",
    r" +": " ",
    r"\b(?:a )?(?:half|1/2)(?: an?)? hours": "30 minutes",
    r"\b3 quarters of an hours": "45 minutes",
    r"\b(?:a )?quarter(?: of an)? hours": "15 minutes",
    r"\ban? (?=hours|minutes|day|week)": "1 ",
    r"(?<=\d) and 30 minutes": ".5 hours",
    r"(?<=\d) hours and a half": ".5 hours",
    r"\b(?:a )?quarter (?:past|after)": "15 minutes past",
    r"\b(?:a )?quarter (?:to|till?)": "15 minutes to",
    r"\bhalf[ -]past": "30 minutes past",
}


def read(text: str) -> TimeParts:
    text = _respell(text)
    if any(re.search(pattern, text) for pattern in AMBIGUOUS):
        raise Unclear
    # A time follows, so the number in "Friday 23 at 4" is the day.
    text = re.sub(
        rf"\b{WEEKDAY} (\d\d?)(?= (?:at|from|between|around) \d| \d\d?:| (?:\d|1[0-2]) [ap]m)", r"\1 \2th", text
    )
    return GRAMMAR.read(text)


def _respell(text: str) -> str:
    """Return the text with the many spellings of each number, clock time and length reduced to one."""
    if any(re.search(pattern, text) for pattern in AMBIGUOUS_AS_WRITTEN):
        raise Unclear
    text = re.sub(CLOCK_IN_WORDS, lambda m: f"{_digits(m[1])}:{_digits(m[2] or m[3]):0>2}", text)
    text = re.sub(NUMBER, lambda m: _digits(m[0]), text)
    for pattern, spelling in RESPELLINGS.items():
        text = re.sub(pattern, spelling, text)
    return text.strip()


def _digits(number: str) -> str:
    words = re.split("[ -]", number)
    return str(sum(NUMBERS[word] for word in words)) + ("th" if words[-1] in ORDINALS else "")


def _clock(text: str) -> ClockTime:
    if text in ("noon", "midnight"):
        return ClockTime(12, period=grammar.PM if text == "noon" else grammar.NIGHT)
    if spoken := re.fullmatch(r"(\d+)(?: minutes)? (past|after|to) (.+)", text):
        base, minutes = _clock(spoken[3]), int(spoken[1])
        if minutes > 30:
            raise Unclear
        return ClockTime(base.hour, -minutes if spoken[2] == "to" else minutes, base.period)
    digits = re.sub(r"\D", "", text)
    hour, minute = (digits[:-2], digits[-2:]) if len(digits) > 2 else (digits, "0")
    periods = [PERIODS[word] for word in text.split() if word in PERIODS]
    if len(periods) > 1 and periods[1].window[0] not in periods[0].hours:  # "3 am in the afternoon"
        raise Unclear
    period = periods[-1] if periods else None
    padded = hour.startswith("0") or bool(re.match(r"\d{4}", text))
    return ClockTime(int(hour), int(minute), grammar.AM if period == grammar.MORNING else period, padded)


def _range(match: re.Match[str]) -> TimeParts:
    return {"start": _clock(match[1]), "end": _clock(match[2]), "shares_period": True}


def _length(text: str) -> timedelta:
    if re.search(r"\.(?:15|30|45) ", text):  # "1.30 hours" is rarely meant as 78 minutes
        raise Unclear
    return timedelta(**{unit: float(count) for count, unit in re.findall(r"([\d.]{1,5}) (hours|minutes)", text)})


def _weekday(match: re.Match[str]) -> TimeParts:
    weekday = WEEKDAYS.index(match[2][:3])
    if not match[1]:
        return {"weekday": weekday}
    return {"weekday": weekday, "which": "this" if match[1] == "this" else "next" if match[1] == "next" else "coming"}


def _days_ahead(count: str, unit: str, since: str = "today") -> TimeParts:
    return {"days_ahead": int(count) * (7 if unit == "week" else 1) + DAYS.get(since, 0)}


def _month(name: str) -> int:
    return MONTHS.index(name[:3]) + 1


GRAMMAR = Grammar(
    {
        # Days
        rf"{ON}(?:later (?=today))?(?:the (?=day))?({'|'.join(DAYS)})": lambda m: {"days_ahead": DAYS[m[1]]},
        r"in (\d\d?) (day|week)s?(?:'? time)?": lambda m: _days_ahead(m[1], m[2]),
        r"(\d\d?) (day|week)s? from (now|today|tomorrow)": lambda m: _days_ahead(m[1], m[2], m[3]),
        rf"{ON}(?:(this|next|(?:this |the )?(?:up)?coming) )?{WEEKDAY}": _weekday,
        rf"{ON}(this|next) week": lambda m: {"weeks_ahead": int(m[1] == "next")},
        rf"{ON}(this|next) month": lambda m: {"months_ahead": int(m[1] == "next")},
        rf"{ON}(this|next) year": lambda m: {"years_ahead": int(m[1] == "next")},
        # Dates
        rf"{ON}{MONTH}[ -]{DAY}(?: {YEAR})?": lambda m: calendar_date(m[3], _month(m[1]), int(m[2])),
        rf"{ON}{DAY}(?: of |[ -])?{MONTH}(?:[ -]{YEAR})?": lambda m: calendar_date(m[3], _month(m[2]), int(m[1])),
        rf"{ON}(?:the (\d\d?)(?:th)?|(\d\d?)th)": lambda m: {"day": int(m[1] or m[2])},
        rf"{ON}{YEAR}([-/.])(\d\d?)\2(\d\d?)": lambda m: calendar_date(m[1], int(m[3]), int(m[4])),
        rf"{ON}(\d\d?)([-/.])(\d\d?)\2{YEAR}": lambda m: numeric_date(m[1], m[3], m[4]),
        rf"{ON}(\d\d?)/(\d\d?)": lambda m: numeric_date(m[1], m[2], None),
        # Periods of the day
        rf"{ON}(?:later )?tonight": lambda m: {"days_ahead": 0, "period": grammar.NIGHT},
        rf"{ON}(?:later )?this {PERIOD}": lambda m: {"days_ahead": 0, "period": PERIODS[m[1]]},
        rf"(?:(?:in|on|for|during) the |at (?=night))?{PERIOD}": lambda m: {"period": PERIODS[m[1]]},
        # Clock times. "For 4" is a head count, so "for" takes only what is plainly a time.
        rf"(?:{AT}|for )({PLAIN_CLOCK}|{SPOKEN_CLOCK})": lambda m: {"start": _clock(m[1])},
        rf"(?=[a-z]){AT}({ANY_CLOCK})": lambda m: {"start": _clock(m[1])},
        r"([1-9]|1[0-2])": lambda m: {"start": _clock(m[1])},
        rf"{AT}({CLOCK})(?:-| {UNTIL} )({CLOCK})": _range,
        rf"for ({CLOCK})(?:-| {UNTIL} )({PLAIN_CLOCK})": _range,
        rf"between ({CLOCK})(?:-| and | to )({CLOCK})": _range,
        rf"{UNTIL} ({PLAIN_CLOCK})": lambda m: {"end": _clock(m[1])},
        # From now
        r"(?:(?:starting|for|from|starting from) )?(?:right )?now|right away": lambda m: {"delay": timedelta()},
        rf"(?:from )?now(?:-| {UNTIL} )({CLOCK})": lambda m: {"delay": timedelta(), "end": _clock(m[1])},
        rf"(?:starting )?in ({LENGTH})(?:'? time| from now)?": lambda m: {"delay": _length(m[1])},
        rf"({LENGTH}) from now": lambda m: {"delay": _length(m[1])},
        rf"for the next ({LENGTH}|hours)": lambda m: {"delay": timedelta(), "length": _length(f"1 {m[1]}")},
        # Lengths. With no "for", "14h" may be two o'clock.
        rf"(?:for|lasting) ({LENGTH})": lambda m: {"length": _length(m[1])},
        rf"(?!(?:\d\d|[7-9]) hours)({LENGTH})(?: long)?": lambda m: {"length": _length(m[1])},
    }
)
