"""Reads `steward.yml`, and says on which line a problem lies."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Self, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails
from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from bot.config.problems import Problem, SetupError
from bot.config.terms import Settings

S = TypeVar("S", bound=Settings)


@dataclass(frozen=True)
class ConfigFile:
    path: Path
    data: Mapping[str, Any]

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            data = YAML().load(path.read_bytes())  # YAML 1.2, in which `no` and `9:00` are text
        except FileNotFoundError:
            mend = f"{path} is missing; run `steward init`, or point STEWARD_CONFIG at yours"
        except MarkedYAMLError as error:
            mend = f"{path}, line {error.problem_mark.line + 1}: {error.problem}"
        except (OSError, YAMLError) as error:
            mend = f"{path} cannot be read: {error}"
        else:
            if isinstance(data, Mapping | None):
                return cls(path, data or {})
            mend = f"{path}, line 1: write keys and values, such as `timezone: Europe/Berlin`"
        raise SetupError([Problem((), mend)])

    def parse(self, kind: type[S]) -> S:
        """The top-level keys that `kind` declares."""
        given = {key: value for key, value in self.data.items() if key in kind.model_fields and value is not None}
        try:
            return kind.model_validate(given, context={"folder": self.path.parent})
        except ValidationError as error:
            raise self.refusal(_problem(one) for one in error.errors()) from None

    def refusal(self, problems: Iterable[Problem]) -> SetupError:
        return SetupError(Problem((), self.describe(problem)) for problem in problems)

    def describe(self, problem: Problem) -> str:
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
    known = sorted(known)
    if near := get_close_matches(str(name), known, n=1):
        return f"there is no {what} `{name}`; did you mean `{near[0]}`?"
    return f"there is no {what} `{name}`; " + (f"use one of {', '.join(known)}" if known else "define it first")


def _problem(error: ErrorDetails) -> Problem:
    if error["type"] == "extra_forbidden":
        return Problem(error["loc"], "there is no such key here; mend its spelling or take it out")
    if error["type"] == "missing":
        return Problem(error["loc"], "this key is required; add it")
    mend = error["msg"].removeprefix("Value error, ").replace("Input should", "it should").replace("Tuple", "the list")
    mend = mend.replace("a valid tuple", "a list in [brackets]").replace(" after validation", "")
    found = error["input"]
    return Problem(error["loc"], mend if isinstance(found, Mapping | list) else f"found `{found}`; {mend}")
