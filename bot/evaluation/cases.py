"""The schema of a YAML file of evaluation cases, which docs/models.md describes."""

import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

import prompts
from bot.config.file import ConfigFile, no_such
from bot.config.problems import Problem
from bot.config.terms import ConfigPath, Settings
from bot.locale.catalogue import Language

SHIPPED = Path(prompts.__file__).with_name("cases.yml")
ANY = "any"  # in place of a tool's name, or an argument's


def _compiled(written: object) -> re.Pattern[str]:
    """Compile a pattern. A bare number matches just that number, so 9 is not found in 19."""
    if written is None or isinstance(written, list | dict):
        raise ValueError('write a regular expression, in "quotes" if it has brackets')
    is_number = isinstance(written, int | float) and not isinstance(written, bool)
    source = rf"(?<![\d.]){re.escape(str(written))}(?:\.0+)?(?!\.?\d)" if is_number else str(written)
    try:
        return re.compile(source, re.IGNORECASE | re.ASCII)
    except re.error as error:
        raise ValueError(f"this is no regular expression ({error})") from None


Pattern = Annotated[re.Pattern[str], BeforeValidator(_compiled)]


class CallPattern(Settings):
    """Matches the calls of a tool whose arguments match these patterns. A tool's bare name matches all its calls."""

    tool: str = ANY
    arguments: dict[str, Pattern] = Field(default_factory=dict)
    may_fail: bool = False

    @model_validator(mode="before")
    @classmethod
    def _named(cls, given: object) -> object:
        return {"tool": given} if isinstance(given, str) else given


class SetupCall(Settings):
    """A write that is carried out before the case begins."""

    tool: str
    arguments: dict[str, Any] = Field(default_factory=dict)
    by: Literal["person", "colleague"] = "person"


class Turn(Settings):
    say: str | None = Field(None, min_length=1)
    press: Literal["approve", "reject"] | None = None

    @model_validator(mode="after")
    def _has_one_action(self) -> Self:
        if (self.say is None) == (self.press is None):
            raise ValueError("write either `say` or `press`")
        return self


class Plan(Settings):
    needs: tuple[CallPattern, ...] = ()
    never: tuple[CallPattern, ...] = ()
    read_only: bool = False


class Answer(Settings):
    has: tuple[Pattern, ...] = ()
    lacks: tuple[Pattern, ...] = ()


class Case(Settings):
    """One message to score. `plan` and `answer` say what the model should do and reply after `say`."""

    id: str = Field(min_length=1)
    language: Language = "en"
    given: tuple[SetupCall, ...] = ()
    before: tuple[Turn, ...] = ()
    say: str = Field(min_length=1)
    plan: Plan = Plan()
    answer: Answer = Answer()

    @model_validator(mode="after")
    def _expects_something(self) -> Self:
        if self.plan == Plan() and self.answer == Answer():
            raise ValueError("this case would pass whatever the model did; give it a `plan` or an `answer`")
        return self


class Suite(Settings):
    handbook: ConfigPath = SHIPPED.with_name("handbook")
    cases: tuple[Case, ...] = Field(min_length=1)

    @classmethod
    def of(cls, file: ConfigFile) -> Self:
        if unknown := [key for key in file.data if key not in cls.model_fields]:
            raise file.refusal(Problem((key,), no_such("key", key, cls.model_fields)) for key in unknown)
        suite = file.parse(cls)
        if not suite.handbook.is_dir():
            raise file.refusal([Problem(("handbook",), f"{suite.handbook} is no folder")])
        return suite

    def problems(self, tools: Mapping[str, Collection[str]]) -> Iterator[Problem]:
        """Yield duplicate ids, and tools or arguments that are not in `tools`: a misspelt ban would always pass."""
        for number, case in enumerate(self.cases):
            if any(other.id == case.id for other in self.cases[:number]):
                yield Problem(("cases", number, "id"), f"there is a case `{case.id}` already")
            calls: tuple[SetupCall | CallPattern, ...] = (*case.given, *case.plan.needs, *case.plan.never)
            for call in calls:
                if call.tool == ANY and isinstance(call, CallPattern):
                    known = {name for names in tools.values() for name in names}
                elif call.tool in tools:
                    known = set(tools[call.tool])
                else:
                    yield Problem(("cases", number), no_such("tool", call.tool, tools))
                    continue
                for name in call.arguments.keys() - {*known, ANY}:
                    yield Problem(("cases", number), no_such(f"argument of {call.tool} named", name, known))
