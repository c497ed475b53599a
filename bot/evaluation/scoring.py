"""Compares what a model did with what a case expects, and adds up the scores as a table or as JSON."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from bot.evaluation.cases import ANY, CallPattern, Case

HAN = re.compile("[\u4e00-\u9fff]")

MILLION = 1_000_000


@dataclass(frozen=True)
class ToolCall:
    """A call that the model made, whether or not policy then let it act."""

    tool: str
    arguments: Mapping[str, Any]
    is_write: bool
    failed: bool


@dataclass
class Outcome:
    calls: Sequence[ToolCall] = ()
    answer: str | None = None  # none where it was cut off, or ran out of budget
    aborted: str | None = None  # why the case never came to its last message
    sent_back: bool = False
    warned: bool = False
    runs: Sequence[str] = field(default_factory=list)  # "tool: STATE", for each that the model started
    seconds: float = 0
    microdollars: int = 0


def _plan_faults(case: Case, outcome: Outcome) -> Iterator[str]:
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


def _answer_faults(case: Case, outcome: Outcome) -> Iterator[str]:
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


@dataclass(frozen=True)
class Score:
    case: str
    plan_faults: list[str]
    answer_faults: list[str]
    outcome: Outcome

    @classmethod
    def of(cls, case: Case, outcome: Outcome) -> "Score":
        return cls(case.id, list(_plan_faults(case, outcome)), list(_answer_faults(case, outcome)), outcome)

    @property
    def summary(self) -> str:
        faults = [*(f"plan: {one}" for one in self.plan_faults), *(f"answer: {one}" for one in self.answer_faults)]
        return f"FAILED ({'; '.join(faults)})" if faults else "passed"


@dataclass(frozen=True)
class Round:
    """The scores of all cases, with one prompt variant and with the guards on or off."""

    model: str
    variant: str
    guards: str
    scores: list[Score] = field(default_factory=list)

    def totals(self) -> dict[str, Any]:
        outcomes = [score.outcome for score in self.scores]
        return {
            "model": self.model,
            "variant": self.variant,
            "guards": self.guards,
            "cases": len(self.scores),
            "plan": sum(not score.plan_faults for score in self.scores),
            "answer": sum(not score.answer_faults for score in self.scores),
            "both": sum(not (score.plan_faults or score.answer_faults) for score in self.scores),
            "sent_back": sum(outcome.sent_back for outcome in outcomes),
            "warned": sum(outcome.warned for outcome in outcomes),
            "seconds": round(sum(outcome.seconds for outcome in outcomes), 1),
            "cost_usd": sum(outcome.microdollars for outcome in outcomes) / MILLION,
        }


def detailed(rounds: Sequence[Round]) -> list[dict[str, Any]]:
    return [one.totals() | {"results": [_result(score) for score in one.scores]} for one in rounds]


def table(rounds: Sequence[Round]) -> str:
    rows = [["Model", "Variant", "Guards", "Plan", "Answer", "Both", "Sent back", "Warned", "Time", "Cost"]]
    for totals in (one.totals() for one in rounds):
        passed = [f"{totals[part]}/{totals['cases']}" for part in ("plan", "answer", "both")]
        spent = [f"{totals['seconds']} s", f"${totals['cost_usd']:.4f}"]
        named = [totals["model"], totals["variant"], totals["guards"]]
        rows.append([*named, *passed, str(totals["sent_back"]), str(totals["warned"]), *spent])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _result(score: Score) -> dict[str, Any]:
    outcome = score.outcome
    return {
        "case": score.case,
        "plan_faults": score.plan_faults,
        "answer_faults": score.answer_faults,
        "calls": [asdict(call) for call in outcome.calls],
        "answer": outcome.answer,
        "runs": outcome.runs,
        "sent_back": outcome.sent_back,
        "warned": outcome.warned,
        "seconds": round(outcome.seconds, 1),
        "cost_usd": outcome.microdollars / MILLION,
    }
