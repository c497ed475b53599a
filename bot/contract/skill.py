"""The `Skill` class, which lists all that a skill adds to Steward."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from bot.config.problems import Problem
from bot.config.terms import Effect, Settings
from bot.config.working_time import WorkingTime
from bot.contract.context import Context
from bot.contract.forms import Form
from bot.contract.intents import Intent
from bot.contract.notices import Call, Notice, OpenForm
from bot.contract.tools import ReadTool, WriteTool
from bot.locale import Part
from bot.policy.scenarios import Scenario, most_severe
from models.db.table import Table


@dataclass(frozen=True)
class Command:
    """A slash command, `/steward NAME …`. `run` is given the words after the name, and must return within 3 s."""

    name: str
    run: Callable[[Context, list[str]], Notice | OpenForm]
    help: Part
    usage: str = ""
    admins_only: bool = False


@dataclass(frozen=True)
class Page:
    """A file that a skill serves over HTTP."""

    media_type: str
    content: bytes


@dataclass(frozen=True)
class ServiceHealth:
    """How another system that a skill depends on is doing. It is public, so the name must hold no secret."""

    name: str
    is_up: bool
    lag: timedelta | None = None  # the age of Steward's copy, for a system that is polled


Phrase = Callable[[Context, str], Call | Notice | None]
Sections = Callable[[Context], Iterable[Notice]]
Pages = Callable[[Context, str], Page | None]


@dataclass(frozen=True)
class Skill:
    """A set of tools, with the settings, commands and hooks that go with them. `docs/skills.md` describes each."""

    name: str
    tools: Sequence[ReadTool[Any] | WriteTool[Any]] = ()
    scenarios: Sequence[Scenario] = ()
    commands: Sequence[Command] = ()
    # Its fields are top-level keys of `steward.yml`. The skill is off while a required one is missing.
    settings: type[Settings] | None = None
    # Each takes a whole message, and gives a call, a question back, or None for all that it doesn't fully understand.
    phrases: Sequence[Phrase] = ()
    fallback: Phrase | None = None  # tried only where there is no model to leave a message to
    examples: Sequence[Part] = ()  # things to say, for help
    home: Sections | None = None  # its sections of App Home
    briefing: Sections | None = None  # its sections of the daily briefing
    # Proper names, or a mapping of aliases to them. No word inside one is sensitive, and each needs a source.
    names: Callable[[Context], Iterable[str]] | None = None
    # By name, the rows of `steward export NAME`.
    exports: Mapping[str, Callable[[Context], Iterable[Mapping[str, Any]]]] = field(default_factory=dict)
    # By folder, what anyone may GET at `/FOLDER/NAME`. Each is given the name, and changes nothing. None is a 404.
    pages: Mapping[str, Pages] = field(default_factory=dict)
    check: Callable[[Context], Iterable[Problem]] | None = None  # before a config is used, and for `doctor`
    prepare: Callable[[Context], None] | None = None  # at each start and change of config, in a write transaction
    due: Callable[[Context], None] | None = None  # at each sweep, perhaps twice at once; it must be cheap when idle
    # For `steward erase`: delete what is kept for the actor, and say how many things went. Its runs are blanked too.
    erase: Callable[[Context], int] | None = None
    tables: Sequence[type[Table]] = ()  # a team's own, made at start where they are missing
    make_tools: Callable[[Any], Iterable[ReadTool[Any] | WriteTool[Any]]] | None = None  # from its settings
    # Lines for the model, at the start of each request. They stay in the transcript, and hold no one else's text.
    notes: Callable[[Context], Iterable[str]] | None = None
    intents: Sequence[Intent] = ()  # for guessing at what the phrases do not take
    make_intents: Callable[[Any], Iterable[Intent]] | None = None  # for the tools that `make_tools` makes
    # The section of its settings for the place where the actor works. A deadline that waits for them alone follows it.
    workplace: Callable[[Context], WorkingTime | None] | None = None
    # For connections that a listener or a worker keeps open. `start` returns at once, and follows each saved config.
    start: Callable[[Context], None] | None = None
    stop: Callable[[], None] | None = None  # when the process ends, or the skill is turned off
    health: Callable[[Context], Iterable[ServiceHealth]] | None = None  # from what is known, with no network call
    diagnose: Callable[[Context], Iterable[Problem]] | None = None  # for `doctor` alone, so it may ask other systems
    # With no model, the form for someone else's message. Its choice named "tool" picks the tool that gets the rest.
    message_form: Callable[[Context, str], Form | None] | None = None

    @property
    def all_scenarios(self) -> list[Scenario]:
        """The declared scenarios, and one at L2 for each that only a write tool names."""
        scenarios, declared = list(self.scenarios), {scenario.name for scenario in self.scenarios}
        writes = [tool for tool in self.tools if isinstance(tool, WriteTool) and tool.scenario not in declared]
        for name in dict.fromkeys(tool.scenario for tool in writes):
            tools = [tool for tool in writes if tool.scenario == name]
            assumed = None if all(tool.has_undo for tool in tools) else Effect.IRREVERSIBLE
            scenarios.append(Scenario(name, most_severe(*(tool.effect for tool in tools)), assumed_effect=assumed))
        return scenarios
