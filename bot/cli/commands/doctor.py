"""`steward doctor`: checks the set-up, and says how to mend it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass

import click

from bot.agent.llm.claude import model_problems
from bot.cli.setup import Setup, read_setup
from bot.cli.wiring import open_steward, skill_problems
from bot.config.environment import IN_PROCESS_BROKER, broker_url, http_address, missing_slack_tokens, read_environment
from bot.config.file import no_such
from bot.config.problems import Problem, SetupError
from bot.messaging.heartbeats import Vitals, vitals
from bot.runtime.registry import LOOKUP
from bot.skills import built_in_skills
from bot.slack import checkup

Env = dict[str, str]


@dataclass(frozen=True)
class Check:
    name: str
    problems: Callable[[Env, Setup], Iterable[Problem]]
    needs: tuple[str, ...] = ()  # earlier checks, which must have passed


def _config(env: Env, setup: Setup) -> Iterator[Problem]:
    if not setup.config.admins:
        yield Problem(("admins",), "nobody would get a card that cannot be delivered; add a member ID", warning=True)
    skills = [*built_in_skills(), *setup.registry.skills.values()]
    declared = {LOOKUP.name, *(scenario.name for skill in skills for scenario in skill.all_scenarios)}
    referred_to = set(_scenarios_named_in({key: value for key, value in setup.file.data.items() if key != "scenarios"}))
    for name in setup.config.scenarios:
        if name not in declared | referred_to:
            hint = no_such("built-in scenario", name, declared)
            yield Problem(("scenarios", name), f"no resource or skill uses this, and {hint}", warning=True)


def _scenarios_named_in(node: object, wanted: bool = False) -> Iterator[str]:
    """A skill's section refers to scenarios by a key `scenario` or `scenarios`."""
    if isinstance(node, dict):
        for key, value in node.items():
            yield from _scenarios_named_in(value, key in ("scenario", "scenarios"))
    elif isinstance(node, list):
        for value in node:
            yield from _scenarios_named_in(value, wanted)
    elif wanted:
        yield str(node)


def _environment(env: Env, setup: Setup) -> Iterable[Problem]:
    http_address(env)
    broker_url(env)
    return ()


def _database(env: Env, setup: Setup) -> Iterable[Problem]:
    open_steward(env, setup).database.close()
    return ()


def _skills(env: Env, setup: Setup) -> Iterable[Problem]:
    steward = open_steward(env, setup)
    with closing(steward.database):
        return list(skill_problems(steward))


def _vitals(env: Env, setup: Setup) -> Vitals:
    steward = open_steward(env, setup)
    with closing(steward.database), steward.read() as tx:
        return vitals(tx)


def _slack(env: Env, setup: Setup) -> Iterator[Problem]:
    yield from missing_slack_tokens(env, listening=True)
    if "SLACK_BOT_TOKEN" in env:
        yield from checkup.token_problems(env)


REACHABLE = ("Environment", "Database")


def _people(env: Env, setup: Setup) -> Iterator[Problem]:
    sections = [setup.registry.settings(skill.settings) for skill in setup.registry.skills.values() if skill.settings]
    return checkup.people_problems(env, setup.config, sections)


CHECKS = [
    Check("Config", _config),
    Check("Environment", _environment),
    Check("Database", _database),
    Check("Skills", _skills, needs=("Database",)),
    Check("Broker", lambda env, setup: broker_problems(env), needs=("Environment",)),
    Check("Workers", lambda env, setup: worker_problems(env, _vitals(env, setup)), needs=REACHABLE),
    Check("Beat", lambda env, setup: beat_problems(env, _vitals(env, setup)), needs=REACHABLE),
    Check("Slack", _slack),
    Check("Channels", lambda env, setup: checkup.channel_problems(env, setup.config), needs=("Slack",)),
    Check("Hand-off", lambda env, setup: checkup.handoff_problems(env, setup.config), needs=("Slack",)),
    Check("People", _people, needs=("Slack",)),
    Check("Model", lambda env, setup: model_problems(env, setup.config)),
]


@click.command()
def doctor() -> None:
    """Check the set-up, and say how to mend what is wrong."""
    env = read_environment()
    setup, failed = read_setup(env), set[str]()
    for check in CHECKS:
        if unmet := [name for name in check.needs if name in failed]:
            click.echo(f"skip  {check.name}: mend {unmet[0]} first")
            continue
        try:
            problems = list(check.problems(env, setup))
        except SetupError as error:
            problems = error.problems
        for problem in problems:
            click.echo(f"{'note' if problem.warning else 'FAIL'}  {check.name}: {setup.file.describe(problem)}")
        if not problems:
            click.echo(f"ok    {check.name}")
        elif not all(problem.warning for problem in problems):
            failed.add(check.name)
    if failed:
        raise SystemExit(1)


WAIT_SECONDS = 3


def broker_problems(env: Mapping[str, str]) -> Iterator[Problem]:
    if (url := broker_url(env)) == IN_PROCESS_BROKER:
        return
    from celery import Celery

    options = {"socket_timeout": WAIT_SECONDS, "socket_connect_timeout": WAIT_SECONDS}
    try:
        with Celery(set_as_current=False, fixups=[]).connection(url, transport_options=options) as connection:
            connection.connect()
    except Exception as error:  # each transport has its own, and their texts may quote the address
        yield Problem((), f"it does not answer ({type(error).__name__}); start it, or check STEWARD_BROKER_URL")


def worker_problems(env: Mapping[str, str], vitals: Vitals) -> Iterator[Problem]:
    if not vitals.workers:
        yield _stopped(env, vitals, "none is running", "worker")


def beat_problems(env: Mapping[str, str], vitals: Vitals) -> Iterator[Problem]:
    if vitals.beat_age is None:
        yield _stopped(env, vitals, "it has never ticked", "beat")
    elif not vitals.beat_is_alive:
        yield _stopped(env, vitals, f"its last tick was {vitals.beat_age.total_seconds():,.0f} s ago", "beat")


def _stopped(env: Mapping[str, str], vitals: Vitals, finding: str, command: str) -> Problem:
    """It is no fault that nothing has been started yet, nor that the one process of `steward run` is off."""
    is_one_process = broker_url(env) == IN_PROCESS_BROKER
    is_off = not (vitals.workers or vitals.beat_is_alive)
    mend = f"{finding}; start `steward {'run' if is_one_process else command}`"
    return Problem((), mend, warning=is_off and (is_one_process or vitals.beat_age is None))
