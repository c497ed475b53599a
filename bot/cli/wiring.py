"""Builds the parts and hands each what it needs."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime

from sqlalchemy import inspect
from sqlalchemy.exc import ArgumentError, DBAPIError

from bot.cli.setup import Setup, read_setup
from bot.config.environment import database_url
from bot.config.problems import Problem, SetupError
from bot.contract import actors
from bot.runtime import people
from bot.runtime.steward import Clock, Job, Steward, Wake
from bot.slack.client import connect
from bot.slack.directory import SlackDirectory
from bot.workflow import controls
from bot.workflow.context import TransactionContext
from models.db.database import Database
from models.migrations import Unusable, migrate


def real_time() -> datetime:
    return datetime.now(UTC)


def leave_to_the_sweep(job: Job, key: str) -> None:
    """For a command that runs beside the workers."""


def open_steward(
    env: Mapping[str, str], setup: Setup | None = None, *, clock: Clock = real_time, wake: Wake = leave_to_the_sweep
) -> Steward:
    """Reads the config, migrates the database and lets the skills prepare. It calls neither Slack nor the model."""
    setup = setup or read_setup(env)
    database = _open_database(database_url(env))
    steward = Steward(setup.config, env, database, setup.registry, SlackDirectory(connect(env)), clock, wake)
    with steward.write() as tx:
        controls.yield_to_config(tx)
        for skill in steward.registry.skills.values():
            for table in skill.tables:
                inspect(table, raiseerr=True).local_table.create(tx.session.connection(), checkfirst=True)
            if skill.prepare:
                skill.prepare(TransactionContext(tx, people.actor(tx, actors.STEWARD)))
    return steward


def skill_problems(steward: Steward) -> Iterator[Problem]:
    with steward.read() as tx:
        for skill in steward.registry.skills.values():
            if skill.check:
                yield from skill.check(TransactionContext(tx, people.actor(tx, actors.STEWARD)))


def _open_database(url: str) -> Database:
    try:
        database = Database(url)
        migrate(database)
    except Unusable as error:
        mend = str(error)
    except ImportError:
        mend = "STEWARD_DATABASE_URL needs a driver; for PostgreSQL, install Steward with its `postgres` extra"
    except (ArgumentError, TypeError, ValueError):  # a port that is no number, or SQLite with no file
        mend = "STEWARD_DATABASE_URL is no database address; write sqlite:///PATH or postgresql://USER@HOST/NAME"
    except DBAPIError as error:
        mend = f"the database cannot be opened ({str(error.orig).splitlines()[0]}); check STEWARD_DATABASE_URL"
    else:
        return database
    raise SetupError([Problem((), mend)])
