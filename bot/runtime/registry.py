"""The registry of the skills that are on, with their tools, settings and scenarios."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, TypeVar, cast

from bot.config.schema import Config
from bot.config.terms import Effect, Level, Settings
from bot.config.working_time import WorkCalendars
from bot.contract.refusals import Refusal
from bot.contract.skill import Skill
from bot.contract.tools import CommitMode, ReadTool, WriteTool
from bot.locale import t
from bot.policy.scenarios import Scenario, ScenarioRules, most_severe, rules_for

LOOKUP = Scenario("lookup", Effect.READ, Level.L4)

S = TypeVar("S", bound=Settings)


def scenarios_of(skills: Sequence[Skill], config: Config) -> dict[str, Scenario]:
    """Return every scenario by name: those that skills declare, and those that only the config names."""
    declared = {scenario.name: scenario for skill in skills for scenario in skill.all_scenarios}
    named = {name: _from_config(name, config) for name in config.scenarios if name not in declared}
    return {**declared, **named, LOOKUP.name: LOOKUP}


def _from_config(name: str, config: Config) -> Scenario:
    if not any(name in agent.scenarios for agent in config.agents.values()):
        return Scenario(name, Effect.REVERSIBLE)
    # Steward cannot undo what another agent does, and knows its effect only from config.
    effect = most_severe(config.scenarios[name].effect or Effect.IRREVERSIBLE, Effect.REVERSIBLE)
    return Scenario(name, effect, highest=Level.L2)


class SkillRegistry:
    """Finds a skill's tool, command or settings, and a scenario's rules."""

    def __init__(
        self,
        config: Config,
        skills: Sequence[Skill],
        settings: Mapping[type[Settings], Settings],
        calendars: WorkCalendars,
        own: Collection[str] = (),
    ) -> None:
        """Keep the skills that are on. A skill is off if `settings` has no value for its settings class."""
        self.config, self._settings, self.calendars = config, settings, calendars
        self.skills = {skill.name: skill for skill in skills if skill.settings is None or skill.settings in settings}
        self.own_skills = frozenset(own)  # the names of those that the team has added
        self.page_folders = [folder for skill in skills for folder in skill.pages]  # also of those that are off
        self.tools = {tool.name: tool for skill in self.skills.values() for tool in skill.tools}
        writes = [tool for tool in self.tools.values() if isinstance(tool, WriteTool)]
        self.outside_tools = [tool.name for tool in writes if tool.commit_mode != CommitMode.LOCAL]
        self.never_erased = [tool.name for skill in skills if not skill.erase for tool in skill.tools]
        intents = (intent for skill in self.skills.values() for intent in skill.intents)
        self.intents = {intent.tool: intent for intent in intents if intent.tool in self.tools}
        self.commands = {command.name: command for skill in self.skills.values() for command in skill.commands}
        self.message_skill = next((skill for skill in reversed(self.skills.values()) if skill.message_form), None)
        off = {scenario.name for skill in skills if skill.name not in self.skills for scenario in skill.all_scenarios}
        scenarios = scenarios_of(skills, config)
        self.scenarios = {name: rules_for(one, config) for name, one in scenarios.items() if name not in off}

    def settings(self, kind: type[S]) -> S:
        return cast(S, self._settings[kind])

    def rules(self, scenario: str) -> ScenarioRules:
        """Return the scenario's rules, or the strictest ones if a stored run has outlived its scenario."""
        return self.scenarios.get(scenario) or rules_for(
            Scenario(scenario, Effect.IRREVERSIBLE, approvers="admins"), self.config
        )

    def tool(self, name: str) -> ReadTool[Any] | WriteTool[Any]:
        """Return the tool, or refuse if there is none, as when a button has outlived its skill."""
        if name not in self.tools:
            raise Refusal(t("Steward no longer does this kind of work."))
        return self.tools[name]

    def write_tool(self, name: str) -> WriteTool[Any]:
        if not isinstance(tool := self.tool(name), WriteTool):
            raise Refusal(t("Steward no longer does this kind of work."))
        return tool
