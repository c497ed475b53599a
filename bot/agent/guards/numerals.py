"""Finds the numbers in a text, however they are spelled."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from bot.locale.numbers import CHINESE_DIGITS, TENS, UNDER_TWENTY

DIGITS = UNDER_TWENTY | TENS | CHINESE_DIGITS
SCALES = {
    "dozen": 12, "hundred": 100, "k": 1000, "thousand": 1000, "m": 10**6, "million": 10**6, "billion": 10**9,
    "十": 10, "百": 100, "千": 1000, "万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8,
}  # fmt: skip
# A month is deliberately not a whole number of days, so that "1 year" is never a source for "365 days".
MINUTES_IN = {
    r"min(?:ute)?s?\b|分[钟鐘]": 1,
    r"h(?:ou)?rs?\b|h\b|小[时時]|[钟鐘][头頭]": 60,
    r"days?\b|天|日": 1440,
    r"weeks?\b|[周週]|星期|[礼禮]拜": 10_080,
    r"months?\b|月": 43_829,
    r"years?\b|年": 12 * 43_829,
}

HAN = f"[{''.join(CHINESE_DIGITS)}十百千万萬亿億]"
_ONE_TO_NINE = "|".join(list(UNDER_TWENTY)[1:10])
_UNDER_100 = rf"(?:(?:{'|'.join(TENS)})(?:[- ](?:{_ONE_TO_NINE}))?|{'|'.join(UNDER_TWENTY)})\b"
_SCALE = r"(?:dozen|hundred|thousand|million|billion)\b"
WORD = rf"\b(?:{_UNDER_100}|a(?= {_SCALE}))(?: {_SCALE}(?:,? (?:and )?{_UNDER_100})?){{0,4}}"
NUMBER = re.compile(
    rf"(?P<digits>\d{{1,3}}(?:[ '’]\d{{3}}){{1,9}}(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)*|(?<![\w.])\.\d+)"
    rf"(?P<scale>(?:k|(?-i:M))\b| {_SCALE}| ?[千万萬亿億](?![克米]))?"
    rf"|(?P<word>{WORD})|(?P<han>(?![百千万萬亿億]){HAN}{{1,20}}(?:[点點]{HAN}{{1,9}})?)",
    re.IGNORECASE | re.ASCII,
)
FLAGS = re.IGNORECASE | re.ASCII
AND_A_HALF = re.compile(r" and a half|[个個天年]半", FLAGS)
UNIT_LEAD = r"(?: and a half)?[ -]?[个個]?半?(?:(?:more|working|business|full|calendar) |工作)?"
PERCENT = re.compile(r" ?(?:%|per ?cent)", FLAGS)
MEASURE = re.compile(r" ?(?:%|per ?cent|left\b|remain|dollars?\b|euros?\b|usd\b|eur\b|[€元块塊])", FLAGS)
PARTS_OF_AN_ANSWER = re.compile(r" (?:things|options|ways|points|steps|choices)\b", FLAGS)
COUNTER = re.compile(r"[个個间間人位次项項件条條笔筆张張台份名倍]")


@dataclass(frozen=True)
class Numeral:
    """A number as it is written in a text, with the values that it may have."""

    written: str
    values: frozenset[Decimal]  # "1.000" may be 1 or 1000
    start: int
    end: int
    in_digits: bool
    scale: int  # 1000 for "1.2k"
    is_percent: bool
    minutes: int | None  # the length of its unit, if that is a unit of time
    is_measure: bool  # it is a length of time, money or a percentage


def numerals(text: str) -> Iterator[Numeral]:
    """Yield each number in the text, which must be NFKC-normalized."""
    for match in NUMBER.finditer(text):
        before, after = text[max(match.start() - 4, 0) : match.start()], text[match.end() : match.end() + 40]
        scale = SCALES[match["scale"].strip().lower()] if match["scale"] else 1
        if match["digits"]:
            values = {value * scale for value in _digit_values(match["digits"])}
        elif match["han"]:
            values = {_chinese_value(match["han"])}
        else:
            values = {_total(re.findall("[a-z]+", match["word"].lower()))}
        if AND_A_HALF.match(after):
            values = {value + Decimal("0.5") for value in values}
        minutes = next((n for unit, n in MINUTES_IN.items() if re.match(f"{UNIT_LEAD}(?:{unit})", after, FLAGS)), None)
        is_percent = bool(PERCENT.match(after)) or before.endswith("百分之")
        is_measure = bool(minutes or is_percent or MEASURE.match(after) or re.search(r"[$€£¥] ?$", before))
        yield Numeral(
            match[0], frozenset(values), *match.span(), bool(match["digits"]), scale, is_percent, minutes, is_measure
        )


def is_figure_of_speech(numeral: Numeral, text: str) -> bool:
    """Return whether a number word counts nothing, as in "which one", "the two of you", 一下 and 十分."""
    if numeral.in_digits or numeral.is_measure:
        return False
    before = text[max(numeral.start - 8, 0) : numeral.start]
    if numeral.values <= {0, 1} or re.search(r"(\b(the|these|those|or) |[这這那])$", before, FLAGS):
        return True
    if PARTS_OF_AN_ANSWER.match(text, numeral.end):
        return True
    is_han = not numeral.written.isascii()
    return is_han and not (COUNTER.match(text, numeral.end) or re.search("十.|.[十百千万萬]", numeral.written))


def _digit_values(written: str) -> set[Decimal]:
    """Return the values with a comma or a point as the decimal sign. If neither fits, as in "1,2,3", it is a list."""
    readings = set()
    for group, point in (",.", ".,"):
        whole = rf"[1-9]\d{{0,2}}(?:[{group} '’]\d{{3}})+|\d*"
        if re.fullmatch(rf"(?:{whole})(?:[{point}]\d+)?", written):
            readings.add(Decimal(re.sub(f"[{group} '’]", "", written).replace(point, ".")))
    return readings or {Decimal(part) for part in re.findall(r"\d+", written)}


def _chinese_value(written: str) -> Decimal:
    whole, _, fraction = written.replace("點", "点").partition("点")
    signs = list(whole)
    if len(signs) > 2 and signs[-1] in DIGITS and SCALES.get(signs[-2], 0) >= 100:  # 两千五 is 2500
        signs.append({100: "十", 1000: "百"}.get(SCALES[signs[-2]], "千"))
    decimals = "".join(str(DIGITS.get(sign, "")) for sign in fraction)
    return _total(signs) + (Decimal(f"0.{decimals}") if decimals else 0)


def _total(words: list[str]) -> Decimal:
    """Return the value of number words. A scale multiplies the smaller parts before it, in English and Chinese."""
    parts: list[int] = []
    for word in words:
        if word in DIGITS:
            parts.append(DIGITS[word])
        elif scale := SCALES.get(word):
            parts = [*(one for one in parts if one >= scale), (sum(one for one in parts if one < scale) or 1) * scale]
    return Decimal(sum(parts))
