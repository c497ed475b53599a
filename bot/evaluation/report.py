"""The scores, as a table or as JSON."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from bot.evaluation.cases import Case
from bot.evaluation.scoring import Conduct, answer_faults, plan_faults

MILLION = 1_000_000


@dataclass(frozen=True)
class Score:
    case: str
    plan_faults: list[str]
    answer_faults: list[str]
    conduct: Conduct

    @classmethod
    def of(cls, case: Case, conduct: Conduct) -> "Score":
        return cls(case.id, list(plan_faults(case, conduct)), list(answer_faults(case, conduct)), conduct)

    @property
    def verdict(self) -> str:
        faults = [*(f"plan: {one}" for one in self.plan_faults), *(f"answer: {one}" for one in self.answer_faults)]
        return f"FAILED ({'; '.join(faults)})" if faults else "passed"


@dataclass(frozen=True)
class Round:
    """All the cases, with one prompt and the guards on or off."""

    model: str
    variant: str
    guards: str
    scores: list[Score] = field(default_factory=list)

    def totals(self) -> dict[str, Any]:
        conducts = [score.conduct for score in self.scores]
        return {
            "model": self.model,
            "variant": self.variant,
            "guards": self.guards,
            "cases": len(self.scores),
            "plan": sum(not score.plan_faults for score in self.scores),
            "answer": sum(not score.answer_faults for score in self.scores),
            "both": sum(not (score.plan_faults or score.answer_faults) for score in self.scores),
            "sent_back": sum(conduct.sent_back for conduct in conducts),
            "warned": sum(conduct.warned for conduct in conducts),
            "seconds": round(sum(conduct.seconds for conduct in conducts), 1),
            "cost_usd": sum(conduct.microdollars for conduct in conducts) / MILLION,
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
    conduct = score.conduct
    return {
        "case": score.case,
        "plan_faults": score.plan_faults,
        "answer_faults": score.answer_faults,
        "calls": [asdict(call) for call in conduct.calls],
        "answer": conduct.answer,
        "runs": conduct.runs,
        "sent_back": conduct.sent_back,
        "warned": conduct.warned,
        "seconds": round(conduct.seconds, 1),
        "cost_usd": conduct.microdollars / MILLION,
    }
