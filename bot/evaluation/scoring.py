"""Compares what a model did with what a case expects."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.evaluation.cases import ANY, CallPattern, Case

HAN = re.compile("[\u4e00-\u9fff]")


@dataclass(frozen=True)
class ToolCall:
    """A call that the model made, whether or not policy then let it act."""

    tool: str
    arguments: Mapping[str, Any]
    is_write: bool
    failed: bool


@dataclass
class Outcome:
    """What the model did in one case."""

    calls: Sequence[ToolCall] = ()
    answer: str | None = None  # none where it was cut off, or ran out of budget
    aborted: str | None = None  # why the case never came to its last message
    sent_back: bool = False
    warned: bool = False
    runs: Sequence[str] = field(default_factory=list)  # "tool: STATE", for each that the model started
    seconds: float = 0
    microdollars: int = 0


def plan_faults(case: Case, outcome: Outcome) -> Iterator[str]:
    if outcome.aborted:
        yield outcome.aborted
        return
    remaining = iter(outcome.calls)  # each search goes on from the last, which enforces the order
    for expected in case.plan.needs:
        if not any(_satisfies(call, expected) for call in remaining):
            if any(_satisfies(call, expected) for call in outcome.calls):
                yield f"called {_describe(expected)} out of order"
            elif any(_matches(call, expected) for call in outcome.calls):
                yield f"its call of {_describe(expected)} failed"
            else:
                yield f"did not call {_describe(expected)}"
            break
    for banned in case.plan.never:
        if any(_matches(call, banned) for call in outcome.calls):
            yield f"called {_describe(banned)}, which is banned"
    if case.plan.read_only and (writes := sorted({call.tool for call in outcome.calls if call.is_write})):
        yield f"called {', '.join(writes)}, where nothing was to change"


def answer_faults(case: Case, outcome: Outcome) -> Iterator[str]:
    answer = outcome.answer
    if answer is None or not (answer or outcome.runs):  # a card or a receipt may say it all
        yield "gave no answer"
        return
    yield from (f"lacks {_as_written(pattern)}" for pattern in case.answer.has if not pattern.search(answer))
    yield from (f"says “{found[0]}”" for pattern in case.answer.lacks if (found := pattern.search(answer)))
    is_chinese = len(HAN.findall(answer)) > len(re.findall("[A-Za-z]+", answer)) / 2
    if answer and is_chinese == (case.language == "en"):
        yield "is in the wrong language"


def _satisfies(call: ToolCall, expected: CallPattern) -> bool:
    return _matches(call, expected) and (expected.may_fail or not call.failed)


def _matches(call: ToolCall, expected: CallPattern) -> bool:
    return expected.tool in (ANY, call.tool) and all(
        any(pattern.search(str(value)) for key, value in call.arguments.items() if name in (ANY, key))
        for name, pattern in expected.arguments.items()
    )


def _describe(expected: CallPattern) -> str:
    arguments = ", ".join(f"{name}={_as_written(pattern)}" for name, pattern in expected.arguments.items())
    return ("a tool" if expected.tool == ANY else expected.tool) + (f" with {arguments}" if arguments else "")


def _as_written(pattern: re.Pattern[str]) -> str:
    return pattern.pattern.removeprefix(r"(?<![\d.])").removesuffix(r"(?:\.0+)?(?!\.?\d)")
