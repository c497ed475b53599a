"""Keeps a spreadsheet from reading text as a formula."""

import re

# Apostrophes that are already there get one more, so that `unescape` always gives back the very text.
FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r\n])")


def escape(text: str) -> str:
    return f"'{text}" if FORMULA.match(text) else text


def unescape(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell
