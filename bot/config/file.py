"""Reads `steward.yml`, and reports each problem with its line and how to fix it."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Self, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails
from ruamel.yaml import YAML
from ruamel.yaml.constructor import DuplicateKeyError
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from bot.config.problems import Problem, SetupError
from bot.config.terms import Settings

S = TypeVar("S", bound=Settings)

CURLY_QUOTED = re.compile(r"[“‘„].*[”’“]")
ODD_SPACE = re.compile(r"(^ *-?|:)[\u00a0\u202f\u3000]")
PLAIN_MENDS = {
    "missing": "this key is required; add it",
    "too_short": "this list is too short; add to it",
    "tuple_type": "write a list in [brackets]",
    "model_type": "write keys and values under it, such as {key: value}",
    "dict_type": "write keys and values under it, such as {key: value}",
    "bool_parsing": "write true or false",
    "int_parsing": "write a whole number, in digits alone",
    "decimal_parsing": "write a number such as 1200.50, with no unit or comma",
    "string_type": 'write text, in "quotes" if need be',
}


@dataclass(frozen=True)
class ConfigFile:
    """A YAML file that has been read but not yet validated. Its data remembers the line of each key."""

    path: Path
    data: Mapping[str, Any]

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            data = YAML().load(source := path.read_bytes())  # YAML 1.2, in which `no` and `9:00` are text
        except FileNotFoundError:
            mend = f"{path} is missing; run `steward init`, or point STEWARD_CONFIG at yours"
        except MarkedYAMLError as error:
            mend = f"{path}, {_syntax_mend(error, source)}"
        except OSError as error:
            mend = f"{path} cannot be read ({error.strerror}); point STEWARD_CONFIG at a file that Steward may read"
        except YAMLError:
            mend = f"{path} holds bytes that are not text; save it as plain text in UTF-8"
        except (ValueError, TypeError) as error:  # a value looks like a date or a number, but is not a valid one
            mend = f'{path} has a value that cannot be read ({error}); correct it, or put it in "quotes"'
        else:
            if isinstance(data, Mapping | None):
                file = cls(path, data or {})
                if problems := list(_curly_quotes(file.data)):
                    raise file.refusal(problems)
                return file
            mend = f"{path}, line 1: write keys and values, such as `timezone: Europe/Berlin`"
        raise SetupError(mend)

    def parse(self, kind: type[S], without: Collection[str] = ()) -> S:
        """Validate the top-level keys that `kind` declares, and return them. Raise `SetupError` for any mistake."""
        keys = kind.model_fields.keys() - without
        given = {key: value for key, value in self.data.items() if key in keys and value is not None}
        try:
            return kind.model_validate(given, context={"folder": self.path.parent})
        except ValidationError as error:
            raise self.refusal(_problem(kind, one) for one in error.errors() if not _is_redundant(one)) from None

    def refusal(self, problems: Iterable[Problem]) -> SetupError:
        """Return the error to raise for these problems, each with its place in the file."""
        return SetupError(*map(self.describe, problems))

    def describe(self, problem: Problem) -> str:
        """Return the problem as one line that starts with the file, the line number and the key."""
        if not problem.key:
            return problem.mend
        line, node = None, self.data
        for part in problem.key:
            try:
                line = (node.lc.item(part) if isinstance(node, list) else node.lc.key(part))[0] + 1  # type: ignore[attr-defined]
                node = node[part]  # type: ignore[index]
            except (AttributeError, LookupError, TypeError):
                break
        place = f"{self.path}, line {line}" if line else str(self.path)
        return f"{place}: {'.'.join(map(str, problem.key))}: {problem.mend}"


def no_such(what: str, name: object, known: Iterable[str]) -> str:
    """Return a message that `name` is unknown, which suggests the closest known name or lists them all."""
    known = sorted(known)
    if near := get_close_matches(str(name), known, n=1):
        return f"there is no {what} `{name}`; did you mean `{near[0]}`?"
    return f"there is no {what} `{name}`; " + (f"use one of {', '.join(known)}" if known else "define it first")


def _syntax_mend(error: MarkedYAMLError, source: bytes) -> str:
    """Return the line of a YAML syntax error, and how to fix it."""
    problem, line = str(error.problem), error.problem_mark.line + 1
    if isinstance(error, DuplicateKeyError):
        return f"line {line}: {problem.partition(' with value')[0]}; keep one, or join the two"
    if "'\\t'" in problem:
        return f"line {line}: there is a tab here; indent with spaces"
    for number, text in enumerate(source.splitlines()[:line], 1):
        if ODD_SPACE.search(text.decode(errors="replace")):
            return f"line {number}: there is a no-break or wide space here, as pasting leaves; type a plain space"
    if error.context_mark and (start := error.context_mark.line + 1) != line:
        problem += f", in what starts on line {start}"
    return f'line {line}: {problem}; check the indentation and brackets, and put text that has : or # in "quotes"'


def _curly_quotes(node: object, key: tuple[str | int, ...] = ()) -> Iterator[Problem]:
    """Yield a problem for each value in curly quotes, which YAML would silently keep as part of the text."""
    if isinstance(node, str) and CURLY_QUOTED.fullmatch(node):
        yield Problem(key, f'found `{node}`, in curly quotes; write straight "quotes", or none')
    elif isinstance(node, Mapping | list):
        for part, value in node.items() if isinstance(node, Mapping) else enumerate(node):
            yield from _curly_quotes(value, (*key, part))


def _is_redundant(error: ErrorDetails) -> bool:
    """Return whether the error calls a list too short only because all of its entries are wrong."""
    return error["type"] == "too_short" and bool(error["input"])


def _problem(kind: type[Settings], error: ErrorDetails) -> Problem:
    key, found = tuple(part for part in error["loc"] if part != "[key]"), error["input"]
    if error["type"] == "extra_forbidden":
        return Problem(key, no_such("key", key[-1], _keys_at(kind, key[:-1])))
    mend = PLAIN_MENDS.get(error["type"]) or error["msg"].removeprefix("Value error, ").replace("Input", "it")
    if found is None:
        return Problem(key, f"this is empty; {mend}")
    return Problem(key, mend if isinstance(found, Mapping | list) else f"found `{found}`; {mend}")


def _keys_at(kind: type[BaseModel], key: tuple[str | int, ...]) -> Iterable[str]:
    """Return the keys allowed in the section at this path, skipping list indexes and names that the office chose."""
    for part in key:
        field = kind.model_fields.get(str(part))
        if field and (inner := next(_sections_in(field.annotation), None)):
            kind = inner
    return [field.alias or name for name, field in kind.model_fields.items()]


def _sections_in(annotation: object) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _sections_in(argument)
