"""Adds up the scores, and formats them as a table or as JSON."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from bot.evaluation.cases import Case
from bot.evaluation.scoring import Outcome, answer_faults, plan_faults

MILLION = 1_000_000


@dataclass(frozen=True)
class Score:
    case: str
    plan_faults: list[str]
    answer_faults: list[str]
    outcome: Outcome

    @classmethod
    def of(cls, case: Case, outcome: Outcome) -> "Score":
        return cls(case.id, list(plan_faults(case, outcome)), list(answer_faults(case, outcome)), outcome)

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
