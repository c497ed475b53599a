"""The context that Steward passes to a skill: who is asking, the database, and the skill's way to reach people."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, Self, TypeVar

from pydantic import BaseModel, Field
from sqlmodel import Session

from bot.config.schema import Config
from bot.config.terms import Settings
from bot.contract.actors import Actor
from bot.contract.notices import Call, Fact, Notice
from bot.locale import Link, Part
from bot.locale.catalogue import Language
from bot.policy.scenarios import ScenarioRules
from models.runs import State

S = TypeVar("S", bound=Settings)


def idempotency_key(run_id: str | None) -> str:
    """Return the key by which another system recognises a repeat of this run's commit."""
    return f"steward-{run_id}"


@dataclass(frozen=True)
class RunInfo:
    """What a skill may know about a run."""

    id: str
    scenario: str
    state: State
    created_at: datetime
    moved_at: datetime  # when it entered its state
    stale_at: datetime | None
    counts_as_paid: bool  # its amount was paid, or may have been
    subject: str | None  # these three are from its current proposal
    approvers: str | None
    arguments: Mapping[str, Any]  # as JSON holds them
    decided_by: str | None = None  # the person who gave the last yes; None where it went ahead without one
    data: Mapping[str, Any] = field(default_factory=dict)  # its proposal's


class Pending(BaseModel, frozen=True, extra="forbid"):
    """What `commit` or `undo` returns for work that is accepted and not yet done. It is then called again later."""

    text: Part | None = None  # what is awaited, for the requester; leave it out of a wait of seconds
    data: Mapping[str, Any] = Field(default_factory=dict)  # for the next call, which finds it in `context.pending`
    again_in: timedelta = Field(default=timedelta(minutes=1), gt=timedelta())
    can_be_withdrawn: bool = False  # of a local commit: all that it has done so far, `release` takes back


class Context(ABC):
    """What a skill works with during one call.

    It can write in `prepare`, `erase`, `hold`, `release`, `commit` and `undo`. Anywhere else a write raises, unless it
    is made inside `with context.write() as context`.
    """

    actor: Actor
    run_id: str | None  # the run at hand, or the one that a new proposal replaces
    files: Sequence[Link]  # attached to the request
    said_at: datetime | None  # when the person sent their message
    in_public: bool  # in `notes`: the answer goes to a channel, where others read it
    forwarded: str = ""  # someone else's message that was passed on with the request
    pending: Pending | None = None  # what the last call of this `commit` or `undo` returned

    @property
    @abstractmethod
    def session(self) -> Session:
        """The database session, for the skill's own tables."""

    @property
    @abstractmethod
    def config(self) -> Config:
        """The office's `steward.yml`, without the keys that belong to skills. Its groups hold today's member IDs."""

    @property
    @abstractmethod
    def now(self) -> datetime:
        """The time at which the transaction began."""

    @property
    def local_now(self) -> datetime:
        """The time on the actor's clock when they sent the message. "Tomorrow" counts from here."""
        return (self.said_at or self.now).astimezone(self.actor.zone)

    @property
    def idempotency_key(self) -> str:
        """The key to send to another system with every try of this run."""
        return idempotency_key(self.run_id)

    @abstractmethod
    def settings(self, kind: type[S]) -> S:
        """Return the skill's own part of `steward.yml`."""

    @abstractmethod
    def secret(self, variable: str) -> str:
        """Return an environment variable's value, or "" if it is not set."""

    @abstractmethod
    def rules(self, scenario: str) -> ScenarioRules:
        """Return who may ask for a scenario's work, and who approves it."""

    @abstractmethod
    def render(self, words: Part, language: Language | None = None) -> str:
        """Return the words as plain text, in the actor's time zone, and in their language unless another is given."""

    @abstractmethod
    def write(self) -> AbstractContextManager[Self]:
        """Open a write transaction, and give this context inside it. Keep it short, and off the network."""

    @abstractmethod
    def acting_for(self, user_id: str, *, refresh: bool = False) -> Self:
        """Return this context with another actor.

        With `refresh`, Slack is asked first if the stored profile is old. That may raise `DirectoryDown`, and is not
        for use inside a write.
        """

    @abstractmethod
    def member_id(self, email: str) -> str | None:
        """Ask Slack whose address this is. It may raise `DirectoryDown`, and is not for use inside a write."""

    @abstractmethod
    def departed_people(self) -> set[str]:
        """Return the ids of all whose Slack accounts were deactivated when Steward last asked."""

    @abstractmethod
    def notify(self, user_id: str, notice: Notice, *, key: str | None = None) -> None:
        """Send a direct message once this transaction has committed. `key` names it for `delivered_at`."""

    @abstractmethod
    def delivered_at(self, key: str) -> datetime | None:
        """Return when the notice with this key reached Slack, or None if it has not."""

    @abstractmethod
    def offer(self, user_id: str, call: Call, key: str) -> None:
        """Queue a call for someone, as if they had pressed a button. It is made once for each key."""

    @abstractmethod
    def offer_is_queued(self, key: str) -> bool:
        """Return whether the call that was offered under this key has yet to be made."""

    @abstractmethod
    def run_of_offer(self, key: str) -> RunInfo | None:
        """Return the run that the offered call started, if it started one."""

    @abstractmethod
    def run(self, run_id: str | None) -> RunInfo | None:
        """Return the run with this id, if there is one."""

    @abstractmethod
    def runs_about(self, subject: str) -> list[RunInfo]:
        """Return every run whose proposal has this `subject`."""

    @abstractmethod
    def waiting_runs(self, tool: str) -> list[RunInfo]:
        """Return everyone's runs of this tool that wait for a confirmation or an approval."""

    @abstractmethod
    def expire(self, run_id: str, why: Part) -> None:
        """End a waiting run that can no longer be carried out, and tell its requester why. Any other is left alone."""

    @abstractmethod
    def wake(self, skill: str, at: datetime) -> None:
        """Have that skill's `due` called at this time, if it comes before the next sweep. A restart may lose this."""

    @abstractmethod
    def clear_conversations(self) -> None:
        """Delete the actor's transcripts and notes, so that the model starts afresh with them. It needs a write."""

    @abstractmethod
    def audit(self, action: str, **detail: object) -> None:
        """Record in the audit log what the actor did outside any run. Give ids and numbers, never someone's words."""

    # The rest are not abstract, so that a subclass that was written without them can still be made.

    def open_ticket(self, group: str, title: Part, facts: Sequence[Fact] = ()) -> str:
        """In a local `commit`, give the approved work to a group. Return the ticket's id, for `Receipt.ticket`."""
        raise NotImplementedError

    def report_problem(self, run_id: str, problem: Part, facts: Sequence[Fact] = ()) -> None:
        """In a write, open a ticket for something that went wrong after a run had ended, and tell its requester."""
        raise NotImplementedError

    def look_up(self, call: Call) -> Any:
        """Return the `data` of another skill's read tool, or None if that is off or the actor may not use it."""
        raise NotImplementedError

    def resume(self, run_id: str) -> None:
        """Have a `Pending` run's `commit` or `undo` called again as soon as this write has committed."""
        raise NotImplementedError

    def read(self) -> AbstractContextManager[Self]:
        """Give this context afresh, at the present time, for work that goes on for a while."""
        raise NotImplementedError

    def exclusive(self, key: str) -> AbstractContextManager[Self | None]:
        """Give a context that one worker at a time has for this key, or None if another has it. Not in a write."""
        raise NotImplementedError

    def working_periods(self, start: datetime, end: datetime) -> list[tuple[datetime, datetime]]:
        """Return when the actor is at work in this time: their workplace's hours and holidays, on their own clock."""
        raise NotImplementedError

    def email(self, user_id: str) -> str | None:
        """Ask Slack for this member's address. It may raise `DirectoryDown`, and is not for use inside a write."""
        raise NotImplementedError
