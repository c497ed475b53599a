"""Writes rows as JSON, CSV or Markdown, one at a time, and sets the standard streams to UTF-8."""

import csv
import io
import json
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from itertools import chain
from typing import Any, TextIO, cast

from bot.locale import cells

Rows = Iterable[Mapping[str, Any]]

MARKUP = re.compile(r"[\\`*_\[\]<>|~&$]|:(?=//)|(?<=www)\.|@")


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=_text)


def write_json(rows: Rows, out: TextIO) -> None:
    out.write("[")
    for number, row in enumerate(rows):
        out.write(f"{',' if number else ''}\n{as_json(row)}")
    out.write("\n]\n")


def write_csv(rows: Rows, out: TextIO) -> None:
    writer = csv.writer(out)
    columns, rows = _with_columns(rows)
    if columns:
        out.write("\ufeff")  # without it, Excel reads UTF-8 in the local code page
        writer.writerow(columns)
    for row in rows:
        writer.writerow(cells.escape(_text(value)) for value in row.values())


def write_markdown(rows: Rows, out: TextIO) -> None:
    columns, rows = _with_columns(rows)
    if columns:
        out.write(f"| {' | '.join(columns)} |\n|{' --- |' * len(columns)}\n")
    for row in rows:
        texts = (MARKUP.sub(r"\\\g<0>", " ".join(_text(value).split())) for value in row.values())
        out.write(f"| {' | '.join(texts)} |\n")


WRITERS: dict[str, Callable[[Rows, TextIO], None]] = {"json": write_json, "csv": write_csv, "md": write_markdown}


def _with_columns(rows: Rows) -> tuple[list[str], Rows]:
    """Return the columns and the rows. If the rows declare no columns, the first row's keys are taken."""
    if isinstance(rows, cells.Rows):
        return list(rows.columns), rows
    rest = iter(rows)
    first = next(rest, None)
    return (list(first), chain([first], rest)) if first else ([], [])


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case date():
            return value.isoformat()
        case bool() | dict():
            return as_json(value)
        case list() | tuple():
            return cells.join(map(_text, value))
        case _:
            return str(value)


def utf8_input() -> TextIO:
    cast(io.TextIOWrapper, sys.stdin).reconfigure(encoding="utf-8-sig", errors="replace")
    return sys.stdin


def utf8_output() -> TextIO:
    cast(io.TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8", errors="replace", newline="")
    return sys.stdout
