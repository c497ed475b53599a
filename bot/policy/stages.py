"""The stages of an approval, and which of them an amount must pass."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from bot.config.schema import Config, StageSettings
from bot.config.terms import Amounts
from bot.locale import Money


@dataclass(frozen=True)
class Stage:
    """One group's part in an approval. A scenario with no `stages` in config has one, whose key is empty."""

    key: str  # stored with each vote; not its position, so that votes outlast a stage that is added before it
    approvers: str | None  # a group, unless the stage is the manager's
    is_managers: bool
    quorum: int
    timeout: timedelta
    over: Amounts | None = None


def stages_from(written: Sequence[StageSettings], timeout: timedelta, config: Config) -> tuple[Stage, ...]:
    names = [stage.approvers for stage in written]
    return tuple(
        Stage(
            key=f"{stage.approvers}:{names[:position].count(stage.approvers) + 1}",
            approvers=stage.approvers,
            is_managers=config.means_manager(stage.approvers),
            quorum=stage.quorum,
            timeout=stage.timeout or timeout,
            over=stage.over,
        )
        for position, stage in enumerate(written)
    )


def applying(stages: Sequence[Stage], amount: Money | None, config: Config) -> tuple[Stage, ...]:
    """Return the stages that have no `over`, and those whose `over` the amount passes, or might."""
    return tuple(stage for stage in stages if stage.over is None or _is_over(amount, stage.over, config))


def route(stages: Sequence[Stage], amount: Money | None, config: Config) -> tuple[Stage, ...]:
    """Return the stages that an approval takes. If none applies and approval is needed anyway, the first gives it."""
    return applying(stages, amount, config) or (stages[0],)


def _is_over(amount: Money | None, limits: Amounts, config: Config) -> bool:
    if amount is None:  # or leaving it out would be a way around the stage
        return True
    limit = config.limit_in(amount.currency, limits)
    return limit is None or amount.amount > limit  # nothing is converted, so any amount might be over
