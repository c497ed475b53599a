"""Finds the numbers that are no amounts: dates, times, ids, list numbering, and constants like "24 hours a day"."""

import re

from bot.agent.guards.numerals import FLAGS, HAN, WORD

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|(?-i:May)|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b"
_NO_AMOUNT = r"(?![.,]?\d|[ -]?(?:%|per ?cent|k\b|(?:working |business )?(?:min|hour|day|week|month|year)|people|seat|euro|dollar|usd|eur|left|€))"  # noqa: E501
_TO = r" ?(?:[-–—~到至]|to|and|or|until|till) ?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_YEAR = r"(?:19|20)\d\d\b"
_HOUR = rf"(?:\b(?:2[0-4]|[01]?\d)(?:[:.][0-5]\d)?(?!\d)|{WORD}(?: (?:thirty|fifteen|forty-five))?)"
_N = rf"(?:(?<!\d)\d{{1,4}} ?|{HAN}{{1,4}})"

TIMES = (
    rf"\b(?:half past|quarter (?:past|to)) {_HOUR}|\b(?:noon|midday)\b",
    r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d[\d:.]*(?:Z|[+-]\d\d:\d\d)?)?",
    rf"(?:{_HOUR}{_TO})?{_HOUR} ?(?:[ap]\.?m\b|o['’]clock|sharp|in the (?:morning|afternoon|evening))",
    rf"(?:{_HOUR}{_TO})?\b\d\d?:\d\d(?::\d\d)?(?:{_TO}{_HOUR}(?::\d\d)?{_NO_AMOUNT})?",
    rf"\b(?:at|from|between|until|till|by|before|after|around|past) "
    r"(?!(?:thir|four|fif|six|seven|eigh|nine)t)"
    rf"{_HOUR}(?!{_TO}\d+[ -]?(?:day|hour|week|%))(?:{_TO}{_HOUR})?{_NO_AMOUNT}"
    r"(?! hundred| thousand|-|:\d| ?[ap]\.?m\b)",
    rf"(?<![\w$€£.,-])(?:2[0-4]|1?\d)[-–](?:2[0-4]|1?\d)\b{_NO_AMOUNT}(?! ?[-天个個人元点點小分])",
    rf"(?:{_N}{_TO})?{_N}[点點时時](?!{HAN}+(?:天|小[时時]|元|倍))(?: ?{_N}[分刻]?|半)?",
)
DATES = (
    rf"\b{_MONTH} {_DAY}(?:{_TO}{_DAY})?\b{_NO_AMOUNT}(?:,? {_YEAR})?",
    rf"\b(?:{_DAY}(?:{_TO}|, )){{0,6}}{_DAY}\.? (?:of )?{_MONTH}(?:,? {_YEAR})?",
    rf"\b(?:{_MONTH},?|in|since|until|for|of|year) {_YEAR}{_NO_AMOUNT}",
    rf"\b{_WEEKDAY},? {_DAY}\b(?![:/]|{_TO}\d| {_MONTH}| ?[ap]m){_NO_AMOUNT}",
    rf"\b\d{{1,4}}([./-])\d\d?\1\d{{1,4}}\b{_NO_AMOUNT}|\b\d\d?/\d\d?\b{_NO_AMOUNT}",
    rf"(?:\d{{4}} ?|[〇零一二三四五六七八九]{{4}})年|{_N}月(?: ?{_N}(?:[日号號]?{_TO}{_N})?[日号號])?|{_N}[号號]",
    r"(?:星期|[周週]|[礼禮]拜)[一二三四五六](?![天次])",
)
NAMES = (
    r"\b(?:UTC|GMT) ?[+−-]\d+|(?:\b(?:call|dial|ring|or) |[打拨撥] ?|\()(?:11[0289]|120|9[19][19]|000)\b",
    r"(?:https?://|www\.)[!-~]+|\b[\w.+-]{1,64}@[\w.-]+|\b[\w-]{1,64}\.(?:md|txt|html?|pdf|docx)\b",
    r"\b(?!(?:usd|eur|gbp|cny|rmb|twd|jpy|hkd|x)\d)(?:[a-z]+|(?-i:[A-Z]+)[-_][a-z]*)\d[\w-]*|\b\d+[a-z]+\d\w*|#\d+",
    rf"\b\d+(?:st|nd|rd|th)\b|第 ?{_N}|[哪每同某这這那上下前后後]一|\b(?:step|option|item|day) \d\b|\[\d\d?\]",
    r"(?m:^[ \t>*#_-]*\(?\d\d?[.)、](?!\d)(?=.*\w))|(?<![\w)] )\(\d\)|(?<=[:;,.] )\d\)",
)


def _constant(count: str, small: str, large: str) -> str:
    return (
        rf"\b(?:{count})[ -](?:{small})s? (?:(?:in|to) (?:an?|one|1|the|each)|an?|per|each|every) (?:{large})\b"
        rf"|\b(?:an?|one|1|each|every) (?:{large}) (?:has|is|=|equals) (?:{count}) (?:{small})"
    )


CONSTANTS = (
    _constant("60|sixty", "second|minute", "minute|hour"),
    _constant("24|twenty-four", "hour", "day"),
    _constant("7|seven", "day", "week"),
    _constant("12|twelve", "month", "year"),
    _constant("52", "week", "year"),
    _constant("100", "cent", "dollar|euro"),
    # Not "365 days a year", which is how an allowance is phrased.
    r"\b36[56](?: days in (?:a|the|one) (?:leap )?|-day )year|\b(?:a|one|1) (?:leap )?year (?:has|is|=) 36[56] days",
    r"(?<=week, )365 days a year|(?<=day, )365 days a year",
    r"\bout of 100\b|\b100 ?% (?:sure|certain)|\b24[ -]hour (?:clock|time|format)",
    r"[一1每] ?(?:小[时時] ?[有是=]? ?(?:60|六十) ?分"
    r"|天 ?[有是=]? ?(?:24|二十四) ?[个個]?小[时時]|[周週] ?[有是=]? ?[7七] ?天"
    r"|年 ?[有是=]? ?(?:12|十二) ?[个個]月)|[一1] ?年 ?[有是=] ?36[56] ?天(?!的?(?:年|特休|假))",
    r"(?:[×*÷]|\s[x/]) ?(?:7|12|24|52|60|100|365)\b(?![.,]\d|\*| (?:day|hour|week|month))",
)
MONTH = re.compile(rf"\b{_MONTH}", FLAGS)
DATE = re.compile("|".join(DATES), FLAGS)
_TIME = "|".join(TIMES)
CLOCK_TIME = re.compile(
    rf"(?:{_TIME})(?: ?(?:[-–~到至]|to|until|till) ?(?:[上中下]午 ?|晚上 ?)?(?:{_TIME}))?", FLAGS
)  # or a range of two
LABEL = re.compile("|".join((*CONSTANTS, *DATES, *TIMES, *NAMES)), FLAGS)


def without_labels(text: str) -> str:
    """Return the text with each such number replaced by an ellipsis."""
    return LABEL.sub("…", text)
