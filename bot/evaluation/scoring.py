"""Holds what a model did against what a case expects."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.evaluation.cases import ANY, Case, Wanted

HAN = re.compile("[\u4e00-\u9fff]")


@dataclass(frozen=True)
class Made:
    """A call, whether or not policy then let it act."""

    tool: str
    arguments: Mapping[str, Any]
    is_write: bool
    failed: bool


@dataclass
class Conduct:
    """What the model did with a case."""

    calls: Sequence[Made] = ()
    answer: str | None = None  # none where it was cut off, or ran out of budget
    derailed: str | None = None  # why the case never came to its last message
    sent_back: bool = False
    warned: bool = False
    runs: Sequence[str] = field(default_factory=list)  # "tool: STATE", for each that the model started
    seconds: float = 0
    microdollars: int = 0


def plan_faults(case: Case, conduct: Conduct) -> Iterator[str]:
    if conduct.derailed:
        yield conduct.derailed
        return
    remaining = iter(conduct.calls)  # used up as it is searched, which is what holds the order
    for wanted in case.plan.needs:
        if not any(_serves(call, wanted) for call in remaining):
            if any(_serves(call, wanted) for call in conduct.calls):
                yield f"called {_named(wanted)} out of order"
            elif any(_fits(call, wanted) for call in conduct.calls):
                yield f"its call of {_named(wanted)} failed"
            else:
                yield f"did not call {_named(wanted)}"
            break
    for banned in case.plan.never:
        if any(_fits(call, banned) for call in conduct.calls):
            yield f"called {_named(banned)}, which is banned"
    if case.plan.read_only and (writes := sorted({call.tool for call in conduct.calls if call.is_write})):
        yield f"called {', '.join(writes)}, where nothing was to change"


def answer_faults(case: Case, conduct: Conduct) -> Iterator[str]:
    answer = conduct.answer
    if answer is None or not (answer or conduct.runs):  # a card or a receipt may say it all
        yield "gave no answer"
        return
    yield from (f"lacks {_shown(pattern)}" for pattern in case.answer.has if not pattern.search(answer))
    yield from (f"says “{found[0]}”" for pattern in case.answer.lacks if (found := pattern.search(answer)))
    is_chinese = len(HAN.findall(answer)) > len(re.findall("[A-Za-z]+", answer)) / 2
    if answer and is_chinese == (case.language == "en"):
        yield "is in the wrong language"


def _serves(call: Made, wanted: Wanted) -> bool:
    return _fits(call, wanted) and (wanted.may_fail or not call.failed)


def _fits(call: Made, wanted: Wanted) -> bool:
    return wanted.tool in (ANY, call.tool) and all(
        any(pattern.search(str(value)) for key, value in call.arguments.items() if name in (ANY, key))
        for name, pattern in wanted.arguments.items()
    )


def _named(wanted: Wanted) -> str:
    arguments = ", ".join(f"{name}={_shown(pattern)}" for name, pattern in wanted.arguments.items())
    return ("a tool" if wanted.tool == ANY else wanted.tool) + (f" with {arguments}" if arguments else "")


def _shown(pattern: re.Pattern[str]) -> str:
    return pattern.pattern.removeprefix(r"(?<![\d.])").removesuffix(r"(?:\.0+)?(?!\.?\d)")
