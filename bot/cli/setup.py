"""Reads `steward.yml`, loads the built-in skills and the team's own, and checks that they all fit together."""

import importlib
import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bot.config.environment import config_path
from bot.config.file import ConfigFile, no_such
from bot.config.problems import Problem, SetupError
from bot.config.references import broken_references
from bot.config.schema import Config
from bot.config.terms import Settings
from bot.contract.skill import Skill
from bot.locale import catalogue
from bot.policy.scenarios import violations
from bot.runtime.registry import LOOKUP, SkillRegistry, scenarios_of
from bot.runtime.validation import RESERVED, names_of, validate_skill, without_names
from bot.skills import built_in_skills

# These came after 0.1.0, so a team's own skill may have phrases for the same requests, and it keeps them.
AFTER_TEAMS_SKILLS = ("memory", "reminders")


@dataclass(frozen=True)
class Setup:
    """A checked configuration, and the skills that it turns on."""

    file: ConfigFile
    config: Config
    registry: SkillRegistry
    warnings: Sequence[Problem]


def read_setup(env: Mapping[str, str]) -> Setup:
    """Return the setup, or raise a `SetupError` that names each problem. A team's name wins over a built-in one."""
    file = ConfigFile.read(config_path(env))
    own = _load_own_skills(file)
    taken = {name for skill in own for name in names_of(skill)}
    own_keys = {name for kind, name in taken if kind == "config key"}
    config = file.parse(Config, without=own_keys)
    taken |= {("scenario", name) for agent in config.agents.values() for name in agent.scenarios} - RESERVED

    built_in = [_with_made_tools(skill, file, own_keys) for skill in built_in_skills()]
    kept = [without_names(skill, taken) for skill in built_in if ("skill", skill.name) not in taken]
    skills = sorted([*kept, *own], key=lambda skill: skill.name in AFTER_TEAMS_SKILLS and skill in kept)
    if problems := [*_unknown_keys(file, skills), *broken_references(config), *_agent_problems(config, skills)]:
        raise file.refusal(problems)
    if problems := [one for scenario in scenarios_of(skills, config).values() for one in violations(scenario, config)]:
        raise file.refusal(problems)

    parsed = [*(_settings(skill, file, own_keys) for skill in kept), *(_settings(skill, file) for skill in own)]
    by_class = {type(settings): settings for settings in parsed if settings is not None}
    registry = SkillRegistry(config, skills, by_class, [skill.name for skill in own])
    built_in_names = {("config key", key) for key in Config.model_fields}.union(*map(names_of, built_in))
    warnings = [
        Problem((), f"your {kind} `{name}` hides Steward's own; rename yours to have both", warning=True)
        for kind, name in sorted(taken & built_in_names)
    ]
    return Setup(file, config, registry, warnings)


def _load_own_skills(file: ConfigFile) -> list[Skill]:
    """Import the modules that `skills` names, from the installed packages or else from beside `steward.yml`."""
    modules = file.parse(Config, without=Config.model_fields.keys() - {"skills"}).skills
    if modules and (folder := str(file.path.absolute().parent)) not in sys.path:
        sys.path.append(folder)  # last, so that nothing there can stand in for Steward's own packages
    skills: list[Skill] = []
    for position, name in enumerate(modules):
        taken = RESERVED.union(*map(names_of, skills))
        try:
            module = importlib.import_module(name)
            if not isinstance(skill := getattr(module, "skill", None), Skill):
                faults = ["it must export `skill = Skill(…)`"]
            elif not (faults := validate_skill(skill, taken)):
                faults = validate_skill(skill := _with_made_tools(skill, file), taken)
        except SetupError:
            raise
        except Exception as error:
            faults = [f"it cannot be imported ({type(error).__name__}: {error})"]
        if faults:
            raise file.refusal(Problem(("skills", position), f"{name}: {fault}") for fault in faults)
        assert skill
        skills.append(skill)
        catalogue.add_folder(Path(module.__file__ or ".").with_name("locale"))
    return skills


def _settings(skill: Skill, file: ConfigFile, without: Collection[str] = ()) -> Settings | None:
    """Return the skill's settings, or None if it has none or a required key is missing."""
    if skill.settings is None:
        return None
    required = [key for key, field in skill.settings.model_fields.items() if field.is_required()]
    is_on = all(key in file.data and key not in without for key in required)
    return file.parse(skill.settings, without=without) if is_on else None


def _with_made_tools(skill: Skill, file: ConfigFile, without: Collection[str] = ()) -> Skill:
    if skill.make_tools is None or (settings := _settings(skill, file, without)) is None:
        return skill
    return replace(skill, tools=[*skill.tools, *skill.make_tools(settings)])


def _unknown_keys(file: ConfigFile, skills: Sequence[Skill]) -> Iterator[Problem]:
    known = set(Config.model_fields).union(*(skill.settings.model_fields for skill in skills if skill.settings))
    return (Problem((key,), no_such("key", key, known)) for key in file.data if key not in known)


def _agent_problems(config: Config, skills: Sequence[Skill]) -> Iterator[Problem]:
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
