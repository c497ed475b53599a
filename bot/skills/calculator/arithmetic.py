"""Evaluates an expression in fractions, so that no precision is lost before the result is written out."""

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
WORKING_DIGITS = 130  # the precision of a root, which no fraction can hold exactly
WORKING_BITS = 20_000  # the largest intermediate fraction; 30 years of monthly interest need about half
MAX_EXPONENT = 1000
ROUNDED_PLACES = 10

OPERATORS: dict[type[ast.operator], Callable[[Fraction, Fraction], Fraction | int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.MatMult: operator.mul,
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
    """Return the expression's value. Raise `Refusal` if it is malformed, undefined or too large."""
    evaluator = _Evaluator()
    try:
        value = evaluator.evaluate(_BindOf().visit(notation.parse(expression)))
    except ZeroDivisionError:
        raise Refusal(t("That divides by zero.")) from None
    if evaluator.approximate:  # the digits beyond these are only the error of the roots
        value = _round(value, RESULT_DIGITS)
    if value and not Fraction(1, 10**RESULT_DIGITS) <= abs(value) < 10**RESULT_DIGITS:
        raise Refusal(TOO_LONG)
    rounded = evaluator.approximate or 10**RESULT_DIGITS % value.denominator != 0
    if rounded:  # a result below 0.1 keeps ROUNDED_PLACES significant digits
        value = _round(value, ROUNDED_PLACES + max(0, -1 - _to_decimal(value, Context()).adjusted()))
    wide = Context(prec=3 * RESULT_DIGITS)
    return Result(_to_decimal(value, wide).normalize(wide), rounded)


class _BindOf(ast.NodeTransformer):
    """Makes one number of a share and what it is of, so that 100 / 10% of 50 is 100 / (10% of 50)."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.BinOp:
        self.generic_visit(node)
        before = node.left
        # What stands in brackets begins later than the product that it is part of.
        if not (isinstance(node.op, ast.MatMult) and isinstance(before, ast.BinOp) and _begins(before, node)):
            return node
        if isinstance(before.op, ast.Mult | ast.MatMult):
            return node
        if isinstance(before.op, ast.Div) and not isinstance(before.right, ast.Constant):
            before.right = ast.copy_location(ast.BinOp(before.right, node.op, node.right), before.right)
            return before
        if isinstance(before.op, ast.Div) and not _is_open_quotient(before.left, node):
            return node  # a fraction, as in 3/4 of 80
        raise Refusal(t("That can be read in two ways. Please put brackets around the part with “of”."))


def _begins(part: ast.expr, whole: ast.expr) -> bool:
    return part.col_offset == whole.col_offset


def _is_open_quotient(node: ast.expr, whole: ast.expr) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div) and _begins(node, whole)


class _Evaluator:
    """Evaluates one syntax tree, and notes in `approximate` whether it took an inexact root."""

    approximate = False

    def evaluate(self, node: ast.expr) -> Fraction:
        value = self._apply(node)
        if _bit_length(value) > WORKING_BITS:
            raise Refusal(TOO_LONG)
        return value

    def _apply(self, node: ast.expr) -> Fraction:
        match node:
            case ast.Constant(str() as number):
                return Fraction(number)
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                return -self.evaluate(operand) if isinstance(sign, ast.USub) else self.evaluate(operand)
            case ast.BinOp(left, ast.Pow(), right):
                return self._power(self.evaluate(left), self.evaluate(right))
            case ast.BinOp(left, sign, right):
                first, second = self.evaluate(left), self.evaluate(right)
                if isinstance(sign, ast.Add | ast.Sub) and _is_percentage(right) and not _is_percentage(left):
                    second *= first  # 200 + 10% is 220, as on a desk calculator
                return Fraction(OPERATORS[type(sign)](first, second))
            case ast.Call(ast.Name(name), arguments, []):
                return self._call(name, [self.evaluate(argument) for argument in arguments])
        raise notation.malformed()

    def _call(self, name: str, values: list[Fraction]) -> Fraction:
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
                return _round(value, 0)
            case "round", [value, places] if places.denominator == 1 and abs(places) <= RESULT_DIGITS:
                return _round(value, int(places))
        raise Refusal(t("{function} can't work with what is in its brackets.", function=name))

    def _power(self, base: Fraction, exponent: Fraction) -> Fraction:
        if abs(exponent) > MAX_EXPONENT:
            raise Refusal(t("An exponent can be at most {count}.", count=MAX_EXPONENT))
        if _bit_length(base) * abs(exponent) > WORKING_BITS:
            raise Refusal(TOO_LONG)
        if exponent.denominator == 1 or not base:
            return base ** (exponent.numerator if base else (exponent > 0) - (exponent < 0))
        if base < 0:
            raise Refusal(t("I can't take a root of a negative number."))
        context = Context(prec=WORKING_DIGITS)
        if exponent == Fraction(1, 2):  # unlike `power`, `sqrt` reports when its result is exact
            root = context.sqrt(_to_decimal(base, context))
        else:
            root = context.power(_to_decimal(base, context), _to_decimal(exponent, context))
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


def _round(value: Fraction, places: int) -> Fraction:
    """Round halves away from zero, as people do, and not to the even digit."""
    scale = Fraction(10) ** places
    whole = math.floor(abs(value) * scale + Fraction(1, 2))
    return (whole if value >= 0 else -whole) / scale


def _to_decimal(value: Fraction, context: Context) -> Decimal:
    return context.divide(value.numerator, value.denominator)


def _bit_length(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())
