"""From `steward.yml` to a checked config and registry."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from bot.cli.own_skills import with_own_skills
from bot.config.environment import config_path
from bot.config.file import ConfigFile, no_such
from bot.config.problems import Problem
from bot.config.references import broken_references
from bot.config.schema import Config
from bot.config.terms import Settings
from bot.contract.skill import Skill
from bot.policy.scenarios import violations
from bot.runtime.registry import LOOKUP, SkillRegistry, scenarios_of
from bot.skills import built_in_skills


@dataclass(frozen=True)
class Setup:
    file: ConfigFile
    config: Config
    registry: SkillRegistry


def read_setup(env: Mapping[str, str]) -> Setup:
    file = ConfigFile.read(config_path(env))
    config = file.parse(Config)
    skills = with_own_skills(built_in_skills(), config.skills, file)
    if problems := [*_unknown_keys(file, skills), *broken_references(config), *_misassigned(config, skills)]:
        raise file.refusal(problems)
    if problems := [one for scenario in scenarios_of(skills, config).values() for one in violations(scenario, config)]:
        raise file.refusal(problems)
    kinds = [skill.settings for skill in skills if skill.settings and _is_on(file, skill.settings)]
    return Setup(file, config, SkillRegistry(config, skills, {kind: file.parse(kind) for kind in kinds}))


def _unknown_keys(file: ConfigFile, skills: Sequence[Skill]) -> Iterator[Problem]:
    known = set(Config.model_fields).union(*(skill.settings.model_fields for skill in skills if skill.settings))
    return (Problem((key,), no_such("key", key, known)) for key in file.data if key not in known)


def _misassigned(config: Config, skills: Sequence[Skill]) -> Iterator[Problem]:
    of_skills = {LOOKUP.name, *(scenario.name for skill in skills for scenario in skill.all_scenarios)}
    for agent, settings in config.agents.items():
        key = ("agents", agent, "scenarios")
        for name in settings.scenarios:
            if name in of_skills:
                yield Problem(key, f"`{name}` belongs to a skill; give the agent a scenario of its own")
            elif name not in config.scenarios:
                yield Problem(key, no_such("scenario", name, config.scenarios.keys() - of_skills))
            elif not (config.scenarios[name].approvers or config.admins):
                yield Problem(("scenarios", name), "nobody could answer; name its `approvers`")


def _is_on(file: ConfigFile, kind: type[Settings]) -> bool:
    return all(name in file.data for name, field in kind.model_fields.items() if field.is_required())
