"""How a scenario has done so far."""

from dataclasses import dataclass

from sqlmodel import func, select

from bot.runtime.steward import Transaction
from bot.sdk import Fact, State, t
from bot.skills.admin.wording import percent
from models.runs import Run

ERRORS = (State.FAILED, State.REJECTED, State.UNDONE)
# A request that was withdrawn, expired or denied says nothing of Steward's judgement, and would only pad the record.
FINISHED = (State.SUCCEEDED, State.UNDOING, *ERRORS)


@dataclass(frozen=True)
class Record:
    runs_in: dict[State, int]

    @property
    def cases(self) -> int:
        return self.count(*FINISHED)

    @property
    def errors(self) -> int:
        return self.count(*ERRORS)

    @property
    def error_rate(self) -> float:
        return self.errors / max(self.cases, 1)

    def count(self, *states: State) -> int:
        return sum(self.runs_in.get(state, 0) for state in states)

    def facts(self) -> list[Fact]:
        errors = t(
            "{count} ({share}): {failed} failed, {rejected} rejected, {undone} undone",
            count=self.errors,
            share=percent(self.error_rate),
            failed=self.count(State.FAILED),
            rejected=self.count(State.REJECTED),
            undone=self.count(State.UNDONE),
        )
        return [Fact(t("Finished cases"), self.cases), Fact(t("Errors"), errors)]


def record_of(tx: Transaction, scenario: str) -> Record:
    counts = select(Run.state, func.count()).where(Run.scenario == scenario).group_by(Run.state)
    return Record({State(state): count for state, count in tx.session.exec(counts)})
