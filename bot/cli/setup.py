"""Reads `steward.yml`, loads the built-in skills and the team's own, and checks that they all fit together."""

import importlib
import os
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from pathlib import Path

from bot.config import changes
from bot.config.environment import config_path
from bot.config.file import ConfigFile, no_such
from bot.config.problems import Problem, SetupError
from bot.config.references import broken_references
from bot.config.schema import Config
from bot.config.sources import Sources
from bot.config.terms import Settings
from bot.config.working_time import WorkCalendars, WorkingTime, places_in
from bot.contract.skill import Skill
from bot.contract.tools import WriteTool
from bot.locale import catalogue
from bot.policy.scenarios import violations
from bot.runtime import holidays
from bot.runtime.files import Unreadable
from bot.runtime.registry import LOOKUP, SkillRegistry, scenarios_of
from bot.runtime.validation import RESERVED, names_of, validate_skill, without_names
from bot.skills import built_in_skills

# These came after 0.1.0, so a team's own skill may have phrases for the same requests, and it keeps them.
AFTER_TEAMS_SKILLS = ("memory", "reminders", "requests")
LONGEST_BREAK = timedelta(days=180)


@dataclass(frozen=True)
class Setup:
    """A checked configuration, and the skills that it turns on."""

    file: ConfigFile
    config: Config
    registry: SkillRegistry
    warnings: Sequence[Problem]
    sources: Sources
    own_keys: Collection[str]  # the top-level keys of the team's own skills
    held: Collection[str]  # the keys that keep their running values, although the file has others

    @property
    def values(self) -> changes.Values:
        """The file's values and the holidays in each ICS file, for telling what has changed."""
        values = changes.values_of(self.file.data, self.private_keys(self.file))
        for path, days_off in self.registry.calendars.holidays.items():
            values[os.path.relpath(path, self.file.path.parent)] = sorted({holidays.written(one) for one in days_off})
        return values

    def private_keys(self, file: ConfigFile) -> set[str]:
        """Return a file's top-level keys that are not Steward's own, of which it cannot know what is secret."""
        known = set(Config.model_fields).union(*map(_keys_of, built_in_skills()))
        return {*self.own_keys, *map(str, file.data.keys() - known)}


def read_setup(env: Mapping[str, str]) -> Setup:
    """Return the setup, or raise a `SetupError` that names each problem."""
    sources = Sources()
    return setup_from(ConfigFile.read(sources.add(config_path(env))), sources)


def setup_from(file: ConfigFile, sources: Sources, running: Config | None = None) -> Setup:
    """Check the file, and load its skills. A team's name wins over a built-in one.

    What cannot change without a restart is taken from the `running` config, if there is one.
    """
    listed = file.parse(Config, without=Config.model_fields.keys() - {"skills"}).skills
    own = _load_own_skills(file, running.skills if running else listed)
    taken = {name for skill in own for name in names_of(skill)}
    own_keys = {name for kind, name in taken if kind == "config key"}
    written = file.parse(Config, without=own_keys)
    config, held = _as_running(written, running or written)

    built_in = [_with_made_tools(skill, file, own_keys) for skill in built_in_skills()]
    for_agents = {name for agent in config.agents.values() for name in agent.scenarios} - _shared_scenarios(built_in)
    taken |= {("scenario", name) for name in for_agents} - RESERVED
    if problems := list(_clashes(built_in)):
        raise file.refusal(problems)
    kept = [without_names(skill, taken) for skill in built_in if ("skill", skill.name) not in taken]
    skills = sorted([*kept, *own], key=lambda skill: skill.name in AFTER_TEAMS_SKILLS and skill in kept)
    unknown = [] if "skills" in held else _unknown_keys(file, skills)  # they may belong to one that is not loaded yet
    if problems := [*unknown, *broken_references(config), *_agent_problems(file, config, skills)]:
        raise file.refusal(problems)
    if problems := [one for scenario in scenarios_of(skills, config).values() for one in violations(scenario, config)]:
        raise file.refusal(problems)

    parsed = [*(_settings(skill, file, own_keys) for skill in kept), *(_settings(skill, file) for skill in own)]
    by_class = {type(settings): settings for settings in parsed if settings is not None}
    calendars = _work_calendars(file, sources, config, by_class.values())
    registry = SkillRegistry(config, skills, by_class, calendars, [skill.name for skill in own])
    built_in_names = {("config key", key) for key in Config.model_fields}.union(*map(names_of, built_in))
    warnings = [
        Problem((), f"your {kind} `{name}` hides Steward's own; rename yours to have both", warning=True)
        for kind, name in sorted(taken & built_in_names)
    ]
    return Setup(file, config, registry, warnings, sources, own_keys, held)


def _as_running(config: Config, running: Config) -> tuple[Config, list[str]]:
    """Return the config with the running values of what a process sets up once, and the keys that differed."""
    keys = ["skills", "model_provider"]
    if config.model_provider != running.model_provider:
        keys.append("model")  # which each provider names in its own way
    kept = {key: getattr(running, key) for key in keys if getattr(config, key) != getattr(running, key)}
    held = list(kept)
    if config.decisions.sweep != running.decisions.sweep:
        kept["decisions"] = config.decisions.model_copy(update={"sweep": running.decisions.sweep})
        held.append("decisions.sweep")
    return config.model_copy(update=kept), held


def _work_calendars(file: ConfigFile, sources: Sources, config: Config, sections: Iterable[Settings]) -> WorkCalendars:
    """Read the files of holidays that the office, its groups and the skills' places name."""
    hours, files = config.decisions.working_hours, config.decisions.holidays
    office = WorkingTime.model_construct(working_hours=hours, timezone=config.timezone, holidays=files)
    own = dict(place for section in (config, *sections) for place in places_in(section))
    places = {("decisions",): office, **own}
    days_off, problems = {}, []
    for key, place in places.items():
        for path in place.holidays or ():
            try:
                days_off[path] = holidays.read_holidays(sources.add(path))
            except Unreadable as error:
                problems.append(Problem((*key, "holidays"), f"{path.name}: {error}"))
    if problems:
        raise file.refusal(problems)
    calendars = WorkCalendars(office, own.values(), days_off)
    for key, place in places.items():
        if start := (calendar := calendars.of(place)).first_break_over(LONGEST_BREAK):  # no deadline would ever come
            day = start.astimezone(calendar.zone).date()
            mend = f"they leave no working time for over {LONGEST_BREAK.days} days from {day}; list only days off"
            raise file.refusal([Problem((*key, "holidays"), mend)])
    return calendars


def _load_own_skills(file: ConfigFile, modules: Sequence[str]) -> list[Skill]:
    """Import the modules that `skills` names, from the installed packages or else from beside `steward.yml`."""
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
    intents = skill.make_intents(settings) if skill.make_intents else ()
    made = list(skill.make_tools(settings))
    kept = [tool for tool in skill.tools if tool.name not in (getattr(one, "name", None) for one in made)]
    return replace(skill, tools=[*kept, *made], intents=[*skill.intents, *intents])


def _clashes(built_in: Sequence[Skill]) -> Iterator[Problem]:
    """Yield a problem for each tool that config has made whose name or scenario is one of Steward's own."""
    for skill in built_in:
        if skill.make_tools and skill.settings:
            key = next(iter(skill.settings.model_fields))
            others = RESERVED.union(*(names_of(other) for other in built_in if other is not skill))
            declared = {scenario.name for scenario in skill.scenarios}
            for tool in (tool for tool in skill.tools if isinstance(tool, WriteTool) and tool.scenario not in declared):
                for kind, name in sorted(others & {("scenario", tool.scenario), ("tool", tool.name)}):
                    yield Problem((key, tool.scenario), f"Steward has a {kind} `{name}` already; choose another name")


def _shared_scenarios(skills: Sequence[Skill]) -> set[str]:
    """Return the scenarios that config alone defines, in which an agent may therefore ask questions too."""
    return {scenario.name for skill in skills for scenario in skill.all_scenarios if scenario.assumed_effect}


def _keys_of(skill: Skill) -> Collection[str]:
    return skill.settings.model_fields.keys() if skill.settings else ()


def _unknown_keys(file: ConfigFile, skills: Sequence[Skill]) -> Iterator[Problem]:
    known = set(Config.model_fields).union(*map(_keys_of, skills))
    return (Problem((key,), no_such("key", key, known)) for key in file.data if key not in known)


def _agent_problems(file: ConfigFile, config: Config, skills: Sequence[Skill]) -> Iterator[Problem]:
    of_skills = {LOOKUP.name, *(scenario.name for skill in skills for scenario in skill.all_scenarios)}
    of_skills -= _shared_scenarios(skills)
    servers = list(map(str, listed)) if isinstance(listed := file.data.get("mcp"), Mapping) else []
    for agent, settings in config.agents.items():
        key = ("agents", agent, "scenarios")
        if not (settings.scenarios or settings.mcp):
            yield Problem(key, "this agent could do nothing; give it `scenarios`, `mcp` or both")
        for name in (name for name in settings.mcp if name not in servers):
            yield Problem(("agents", agent, "mcp"), no_such("MCP server", name, servers))
        for name in settings.scenarios:
            if name in of_skills:
                yield Problem(key, f"`{name}` belongs to a skill; give the agent a scenario of its own")
            elif name not in config.scenarios:
                yield Problem(key, no_such("scenario", name, config.scenarios.keys() - of_skills))
            elif not (config.scenarios[name].approvers or config.admins):
                yield Problem(("scenarios", name), "nobody could answer; name its `approvers`")
