"""Standard input and output as UTF-8, whatever the locale."""

import io
import sys
from typing import TextIO, cast


def utf8_input() -> TextIO:
    cast(io.TextIOWrapper, sys.stdin).reconfigure(encoding="utf-8-sig", errors="replace")
    return sys.stdin


def utf8_output() -> TextIO:
    cast(io.TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8", errors="replace", newline="")
    return sys.stdout
