"""Parses arithmetic as people write it. Only numbers, operators and known functions reach Python's parser."""

import ast
import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate

from bot.sdk import Refusal, t

MAX_CHARACTERS, MAX_DEPTH = 400, 20
FUNCTIONS = ("round", "min", "max", "abs", "sqrt")
PERCENT = "percent"

# NFKC would be shorter, but it turns 2² into 22.
TO_ASCII = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans("×✕÷−–", "**/--")
ALIASES = {"x": "*", "of": "@", "^": "**", "mod": "%"}
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
TO_DIGITS = str.maketrans(SUPERSCRIPTS, "0123456789")
TAIL = r"(?:\.\d+)?(?:e[+-]?\d{1,2})?(?![\d.])"
NUMBER = re.compile(rf"(?:0|[1-9]\d{{0,{MAX_CHARACTERS}}}|(?=\.\d)){TAIL}", re.ASCII)
GROUPED = re.compile(rf"[1-9]\d{{0,2}}(?:,\d{{3}})+{TAIL}", re.ASCII)
WORD_OR_SIGN = re.compile(r"\*\*|//|[a-z_]+|\S")
# With an operand after it, % is the remainder.
PERCENT_SIGN = re.compile(rf"(?! % -\d) ?%(?! ?(?:[\d.(]|{'|'.join(FUNCTIONS)}))")


def parse(expression: str) -> ast.expr:
    """Return the expression's syntax tree, in which each number is a string that `Fraction` reads exactly.

    "Of" is the operator @, which has the precedence of a product until `arithmetic` binds it closer.
    """
    if len(expression) > MAX_CHARACTERS:
        raise Refusal(t("A calculation can have at most {count} characters.", count=MAX_CHARACTERS))
    text = " ".join(expression.translate(TO_ASCII).lower().split()).rstrip("= ")
    text = re.sub(f"[{SUPERSCRIPTS}]+", lambda run: f"^({run[0].translate(TO_DIGITS)})", text)
    if max(accumulate((sign == "(") - (sign == ")") for sign in text), default=0) > MAX_DEPTH:
        raise Refusal(t("Brackets can be at most {count} deep.", count=MAX_DEPTH))
    try:
        return ast.parse(" ".join(_tokens(text)), mode="eval").body
    except SyntaxError:
        raise malformed() from None


def malformed() -> Refusal:
    return Refusal(t("That is not a whole calculation. Check its operators and brackets."))


def _tokens(text: str) -> Iterator[str]:
    """Yield the text's tokens as Python source. Raise `Refusal` at anything that is not arithmetic."""
    # In max(100,200) the comma separates two numbers, unless the writer puts a space after such commas.
    spaced, opened_by, last = ", " in text, [""], ""
    while text := text.lstrip():
        may_group = spaced or opened_by[-1] not in ("min", "max")
        if number := (may_group and GROUPED.match(text)) or NUMBER.match(text):
            sign = PERCENT_SIGN.match(text, number.end())
            text, last = text[(sign or number).end() :], f"('{Fraction(number[0].replace(',', ''))}')"
            yield PERCENT + last if sign else last
            continue
        word = WORD_OR_SIGN.findall(text)[0]
        if word == "(":
            opened_by.append(last)
        elif word == ")":
            opened_by = opened_by[:-1] or [""]
        elif word not in (*FUNCTIONS, *ALIASES, "+", "-", "*", "/", "**", "//", "%", ","):
            raise Refusal(t("I can't read the calculation from “{text}” on.", text=text[:20]))
        text, last = text[len(word) :], word
        yield ALIASES.get(word, word)
