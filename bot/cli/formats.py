"""Writes rows as JSON, CSV or Markdown, one at a time. The first row names the columns."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from typing import Any, TextIO

from bot.cli import cells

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
    for number, row in enumerate(rows):
        if not number:
            out.write("\ufeff")  # without it, Excel reads UTF-8 in the local code page
            writer.writerow(row)
        writer.writerow(cells.escape(_text(value)) for value in row.values())


def write_markdown(rows: Rows, out: TextIO) -> None:
    for number, row in enumerate(rows):
        if not number:
            out.write(f"| {' | '.join(row)} |\n|{' --- |' * len(row)}\n")
        texts = (MARKUP.sub(r"\\\g<0>", " ".join(_text(value).split())) for value in row.values())
        out.write(f"| {' | '.join(texts)} |\n")


WRITERS: dict[str, Callable[[Rows, TextIO], None]] = {"json": write_json, "csv": write_csv, "md": write_markdown}


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case date():
            return value.isoformat()
        case bool() | dict():
            return as_json(value)
        case list() | tuple():
            return ", ".join(map(_text, value))
        case _:
            return str(value)
