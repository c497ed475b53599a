"""Works out the level at which a scenario operates, given what admins have set."""

from dataclasses import dataclass

from bot.config.terms import Level
from bot.policy.scenarios import ScenarioRules


@dataclass(frozen=True)
class ControlState:
    """What admins and the circuit breaker have set for one scenario."""

    level: Level
    ceiling: Level
    stopped: bool = False
    breaker_open: bool = False


def effective_level(rules: ScenarioRules, controls: ControlState) -> Level:
    """Return the scenario's level, lowered to its hard limit and the ceiling, and to L2 while it is stopped."""
    if not rules.governed:
        return rules.level
    paused = controls.stopped or controls.breaker_open
    return min(controls.level, rules.highest, controls.ceiling, Level.L2 if paused else Level.L5)
