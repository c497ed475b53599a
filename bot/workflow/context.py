"""What a skill is given to work with."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Self, TypeVar

from bot.config.schema import Config
from bot.config.terms import Settings
from bot.locale import Link
from bot.workflow import inbox, outbox, people
from bot.workflow.notices import Call, Notice
from bot.workflow.people import Actor
from bot.workflow.steward import Transaction
from models.session import Session

S = TypeVar("S", bound=Settings)


def idempotency_key(run_id: str | None) -> str:
    return f"steward-{run_id}"


@dataclass(frozen=True)
class Context:
    """It can write in `prepare`, `hold`, `release`, and a local tool's `commit` and `undo`. Elsewhere, use `write`."""

    tx: Transaction
    actor: Actor
    run_id: str | None = None  # the run at hand, or the one that a new proposal replaces
    files: Sequence[Link] = ()  # attached to the request
    said_at: datetime | None = None

    @property
    def session(self) -> Session:
        return self.tx.session

    @property
    def config(self) -> Config:
        return self.tx.config

    @property
    def now(self) -> datetime:
        return self.tx.now

    @property
    def local_now(self) -> datetime:
        """On the actor's clock, when they sent the message. "Tomorrow" counts from here."""
        return (self.said_at or self.now).astimezone(self.actor.zone)

    @property
    def idempotency_key(self) -> str:
        return idempotency_key(self.run_id)

    def settings(self, kind: type[S]) -> S:
        return self.tx.toolbox.settings(kind)

    def secret(self, variable: str) -> str:
        return self.tx.steward.env.get(variable, "")

    def acting_for(self, user_id: str) -> Self:
        return replace(self, actor=people.actor(self.tx, user_id))

    @contextmanager
    def write(self) -> Iterator[Self]:
        """The same context in a write transaction. Keep it short, and off the network."""
        with self.tx.steward.write() as tx:
            yield replace(self, tx=tx)

    def notify(self, user_id: str, notice: Notice) -> None:
        """Send a direct message, once this transaction has committed."""
        outbox.send(self.tx, outbox.Address(user_id), notice, background=True)

    def offer(self, user_id: str, call: Call, key: str) -> None:
        """Make a call for someone, as a button would. It happens once for each key."""
        inbox.receive(self.tx, key, user_id, outbox.Address(user_id), call=call, is_limited=False)
