"""Works in fractions, so that nothing is lost before the result is written out."""

import ast
import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Context, Decimal, Inexact
from fractions import Fraction

from bot.sdk import Refusal, t
from bot.skills.calculator import notation

RESULT_DIGITS = 100  # on either side of the point
WORKING_DIGITS = 130  # of roots, which no fraction holds
WORKING_BITS = 20_000  # of a fraction on the way; 30 years of monthly interest need about half
LARGEST_EXPONENT = 1000
ROUNDED_PLACES = 10

OPERATORS: dict[type[ast.operator], Callable[[Fraction, Fraction], Fraction | int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
TOO_LONG = t("A number in this calculation would have too many digits.")


@dataclass(frozen=True)
class Result:
    value: Decimal
    rounded: bool


def calculate(expression: str) -> Result:
    working = _Working()
    try:
        value = working.value(notation.parse(expression))
    except ZeroDivisionError:
        raise Refusal(t("That divides by zero.")) from None
    if working.approximate:  # beyond these places is only the roots' own error
        value = _rounded(value, RESULT_DIGITS)
    if value and not Fraction(1, 10**RESULT_DIGITS) <= abs(value) < 10**RESULT_DIGITS:
        raise Refusal(TOO_LONG)
    rounded = working.approximate or 10**RESULT_DIGITS % value.denominator != 0
    if rounded:  # a small result keeps as many digits that matter as a large one has places
        value = _rounded(value, ROUNDED_PLACES + max(0, -1 - _decimal(value, Context()).adjusted()))
    wide = Context(prec=3 * RESULT_DIGITS)
    return Result(_decimal(value, wide).normalize(wide), rounded)


class _Working:
    approximate = False

    def value(self, node: ast.expr) -> Fraction:
        value = self._step(node)
        if _bits(value) > WORKING_BITS:
            raise Refusal(TOO_LONG)
        return value

    def _step(self, node: ast.expr) -> Fraction:
        match node:
            case ast.Constant(str() as number):
                return Fraction(number)
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                return -self.value(operand) if isinstance(sign, ast.USub) else self.value(operand)
            case ast.BinOp(left, ast.Pow(), right):
                return self._power(self.value(left), self.value(right))
            case ast.BinOp(left, sign, right):
                first, second = self.value(left), self.value(right)
                if isinstance(sign, ast.Add | ast.Sub) and _is_percentage(right) and not _is_percentage(left):
                    second *= first  # 200 + 10% is 220, as on a desk calculator
                return Fraction(OPERATORS[type(sign)](first, second))
            case ast.Call(ast.Name(name), arguments, []):
                return self._function(name, [self.value(argument) for argument in arguments])
        raise notation.malformed()

    def _function(self, name: str, values: list[Fraction]) -> Fraction:
        match name, values:
            case notation.PERCENT, [value]:
                return value / 100
            case "abs", [value]:
                return abs(value)
            case "sqrt", [value]:
                return self._power(value, Fraction(1, 2))
            case "min" | "max", [_, *_]:
                return min(values) if name == "min" else max(values)
            case "round", [value]:
                return _rounded(value, 0)
            case "round", [value, places] if places.denominator == 1 and abs(places) <= RESULT_DIGITS:
                return _rounded(value, int(places))
        raise Refusal(t("{function} can't work with what is in its brackets.", function=name))

    def _power(self, base: Fraction, exponent: Fraction) -> Fraction:
        if abs(exponent) > LARGEST_EXPONENT:
            raise Refusal(t("An exponent can be at most {count}.", count=LARGEST_EXPONENT))
        if _bits(base) * abs(exponent) > WORKING_BITS:
            raise Refusal(TOO_LONG)
        if exponent.denominator == 1 or not base:
            return base ** (exponent.numerator if base else (exponent > 0) - (exponent < 0))
        if base < 0:
            raise Refusal(t("I can't take a root of a negative number."))
        context = Context(prec=WORKING_DIGITS)
        if exponent == Fraction(1, 2):  # unlike power, sqrt knows when it is exact
            root = context.sqrt(_decimal(base, context))
        else:
            root = context.power(_decimal(base, context), _decimal(exponent, context))
        self.approximate |= bool(context.flags[Inexact])
        return Fraction(root)


def _is_percentage(node: ast.expr) -> bool:
    match node:
        case ast.Call(ast.Name(notation.PERCENT)):
            return True
        case ast.UnaryOp(_, operand):
            return _is_percentage(operand)
        case ast.BinOp(left, ast.Add() | ast.Sub(), _):  # 10% + 20% + 5%
            return _is_percentage(left)
    return False


def _rounded(value: Fraction, places: int) -> Fraction:
    """Halves go away from zero, as in an office, and not to the even digit."""
    scale = Fraction(10) ** places
    whole = math.floor(abs(value) * scale + Fraction(1, 2))
    return (whole if value >= 0 else -whole) / scale


def _decimal(value: Fraction, context: Context) -> Decimal:
    return context.divide(value.numerator, value.denominator)


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())
