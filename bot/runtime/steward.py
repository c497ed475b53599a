"""What every part works with: config, database, clock, skills, and a way to wake a worker."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from sqlmodel import select

from bot.config.schema import Config
from bot.runtime.directory import Directory
from bot.runtime.registry import SkillRegistry
from models.db.database import Database
from models.leases import IS_HELD, LeaseRow
from models.prepared import Prepared
from models.session import Session

STILL_HELD = Prepared(select(LeaseRow.key).where(IS_HELD))


class Job(StrEnum):
    """Work that the database holds. Waking a worker only says "look now"; the sweep finds whatever is missed."""

    CONVERSE = "converse"  # a conversation's id
    ADVANCE = "advance"  # a run's id
    DELIVER = "deliver"  # a channel
    MEET_DEADLINES = "meet_deadlines"
    PASS_ON = "pass_on"  # an inbox lane of messages that are meant for people
    ESCALATE_TICKETS = "escalate_tickets"
    TEND_SKILL = "tend_skill"  # a skill's name


Clock = Callable[[], datetime]
Wake = Callable[[Job, str], None]


@dataclass(frozen=True)
class Lease:
    key: str
    token: str


class LeaseLost(Exception):
    """Another worker has taken over, so this one must write nothing more."""


@dataclass(frozen=True)
class Steward:
    config: Config
    env: Mapping[str, str]
    database: Database
    registry: SkillRegistry
    directory: Directory
    clock: Clock
    wake: Wake
    stopping: threading.Event = field(default_factory=threading.Event)

    @contextmanager
    def read(self) -> Iterator["Transaction"]:
        """For looking things up. It holds no lock, so a network call inside it does no harm."""
        with self.database.read() as session:
            yield Transaction(self, session, self.clock())

    @contextmanager
    def write(self, lease: Lease | None = None, *, scope: str | None = None) -> Iterator["Transaction"]:
        """The one writer's turn, or a scope's: see `models.db.database`. Workers are woken once it has committed."""
        with self.database.write(scope) as session:
            if lease and not session.run(STILL_HELD, lease=lease.key, holder=lease.token):
                raise LeaseLost(lease.key)
            tx = Transaction(self, session, self.clock())
            yield tx
        for action in tx.afterwards:
            action()
        for job, key in tx.to_wake:
            self.wake(job, key)


@dataclass(frozen=True)
class Transaction:
    steward: Steward
    session: Session
    now: datetime
    to_wake: dict[tuple[Job, str], None] = field(default_factory=dict)
    afterwards: list[Callable[[], object]] = field(default_factory=list)

    @property
    def config(self) -> Config:
        return self.steward.config

    @property
    def registry(self) -> SkillRegistry:
        return self.steward.registry

    def wake(self, job: Job, key: str) -> None:
        self.to_wake[job, key] = None

    def once_committed(self, action: Callable[[], object]) -> None:
        self.afterwards.append(action)
