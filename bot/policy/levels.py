"""The level at which a scenario really works."""

from dataclasses import dataclass

from bot.config.terms import Level
from bot.policy.scenarios import Rules


@dataclass(frozen=True)
class Standing:
    """What admins and the breaker have set for one scenario."""

    level: Level
    ceiling: Level
    stopped: bool = False
    breaker_open: bool = False


def effective_level(rules: Rules, standing: Standing) -> Level:
    if not rules.governed:
        return rules.level
    paused = standing.stopped or standing.breaker_open
    return min(standing.level, rules.highest, standing.ceiling, Level.L2 if paused else Level.L5)
