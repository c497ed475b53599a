"""The level at which a scenario really works."""

from dataclasses import dataclass

from bot.config.terms import Level
from bot.policy.scenarios import ScenarioRules


@dataclass(frozen=True)
class ControlState:
    """What admins and the breaker have set for one scenario."""

    level: Level
    ceiling: Level
    stopped: bool = False
    breaker_open: bool = False


def effective_level(rules: ScenarioRules, standing: ControlState) -> Level:
    if not rules.governed:
        return rules.level
    paused = standing.stopped or standing.breaker_open
    return min(standing.level, rules.highest, standing.ceiling, Level.L2 if paused else Level.L5)
