"""The implementation of the `Context` that skills are given."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any, Self

from pydantic_core import to_jsonable_python
from sqlmodel import Session, col, select

from bot.config.schema import Config
from bot.config.working_time import WorkingTime
from bot.contract.actors import STEWARD, Actor, is_person
from bot.contract.arguments import parse
from bot.contract.context import Context, Pending, RunInfo, S
from bot.contract.notices import Call, Fact, Notice, stored
from bot.contract.skill import ServiceHealth
from bot.contract.tools import ReadTool
from bot.handoff import fulfilment, opening
from bot.locale import Link, Part
from bot.locale.catalogue import Language
from bot.messaging import inbox, outbox, retention
from bot.messaging.outbox import Address, Kind
from bot.policy.permission import Step
from bot.policy.scenarios import ScenarioRules
from bot.runtime import audit, groups, leases, people
from bot.runtime.directory import Membership
from bot.runtime.steward import Job, Lease, Transaction
from models.inbox import InboxItem
from models.outbox import Post
from models.people import Person
from models.runs import WAITING, Run, State, Vote


@dataclass(frozen=True)
class TransactionContext(Context):
    """A context that works in one transaction. `Context` documents its members."""

    tx: Transaction
    actor: Actor
    run_id: str | None = None
    files: Sequence[Link] = ()
    said_at: datetime | None = None
    trace_id: str = ""  # of the request, during a look-up
    in_public: bool = False
    forwarded: str = ""
    pending: Pending | None = None
    lease: Lease | None = None  # without which it can write nothing

    @property
    def session(self) -> Session:
        return self.tx.session

    @property
    def config(self) -> Config:
        return groups.resolved_config(self.tx)

    @property
    def now(self) -> datetime:
        return self.tx.now

    def settings(self, kind: type[S]) -> S:
        return self.tx.registry.settings(kind)

    def secret(self, variable: str) -> str:
        return self.tx.steward.env.get(variable, "")

    def rules(self, scenario: str) -> ScenarioRules:
        return groups.rules(self.tx, scenario)

    def render(self, words: Part, language: Language | None = None) -> str:
        return replace(people.reader(self.tx, self.actor), language=language or self.actor.language).read(words)

    def look_up(self, call: Call) -> Any:
        tool = self.tx.registry.tools.get(call.tool)
        if not (isinstance(tool, ReadTool) and self.rules(tool.scenario).may_ask(self.actor.id)):
            return None
        return tool.read(self, parse(tool.arguments, call.arguments, self.actor.zone)).data

    @contextmanager
    def write(self) -> Iterator[Self]:
        with self.tx.steward.write(self.lease) as tx:
            yield replace(self, tx=tx)

    @contextmanager
    def read(self) -> Iterator[Self]:
        with self.tx.steward.read() as tx:
            yield replace(self, tx=tx)

    @contextmanager
    def exclusive(self, key: str) -> Iterator[Self | None]:
        with leases.hold(self.tx.steward, f"skill:{key}") as lease:
            yield replace(self, lease=lease) if lease else None

    def acting_for(self, user_id: str, *, refresh: bool = False) -> Self:
        actor = people.refresh(self.tx.steward, user_id) if refresh else people.actor(self.tx, user_id)
        return replace(self, actor=actor)

    def member_id(self, email: str) -> str | None:
        return self.tx.steward.directory.id_by_email(email)

    def email(self, user_id: str) -> str | None:
        return self.tx.steward.directory.email_of(user_id)

    @property
    def workplace(self) -> WorkingTime | None:
        """The place where a skill says that the actor works."""
        places = (skill.workplace(self) for skill in self.tx.registry.skills.values() if skill.workplace)
        return next(filter(None, places), None)

    def working_periods(self, start: datetime, end: datetime) -> list[tuple[datetime, datetime]]:
        return self.tx.registry.calendars.of_person(self.workplace, self.actor.zone).periods(start, end)

    def departed_people(self) -> set[str]:
        return set(self.session.exec(select(Person.id).where(Person.membership == Membership.GONE)))

    def notify(self, user_id: str, notice: Notice, *, key: str | None = None) -> None:
        outbox.enqueue(self.tx, Address(user_id), Kind.NOTICE, key, stored(notice), background=True, from_skill=True)

    def delivered_at(self, key: str) -> datetime | None:
        return self.session.exec(select(Post.sent_at).where(Post.about == key, Post.kind == Kind.NOTICE)).first()

    def offer(self, user_id: str, call: Call, key: str) -> None:
        inbox.receive(self.tx, key, user_id, Address(user_id), call=call, is_limited=False)

    def offer_is_queued(self, key: str) -> bool:
        return self.session.exec(select(InboxItem.due_at).where(InboxItem.key == key)).first() is not None

    def run_of_offer(self, key: str) -> RunInfo | None:
        started = select(Run).join(InboxItem, col(InboxItem.trace_id) == Run.trace_id).where(InboxItem.key == key)
        run = self.session.exec(started).first()
        return _info(run) if run else None

    def run(self, run_id: str | None) -> RunInfo | None:
        run = self.session.get(Run, run_id) if run_id else None
        return _info(run) if run else None

    def runs_about(self, subject: str) -> list[RunInfo]:
        return [_info(run) for run in self.session.exec(select(Run).where(Run.subject == subject))]

    def waiting_runs(self, tool: str) -> list[RunInfo]:
        return [
            _info(run) for run in self.session.exec(select(Run).where(col(Run.state).in_(WAITING), Run.tool == tool))
        ]

    def expire(self, run_id: str, why: Part) -> None:
        run = self.session.get(Run, run_id)
        if run and run.state in WAITING:
            run.stale_at, run.due_at, run.remark = self.now, self.now, to_jsonable_python(why)
            self.tx.wake(Job.HANDLE_OVERDUE, "")

    def wake(self, skill: str, at: datetime) -> None:
        # A later time is left to a later sweep, so that the broker holds no timers for long.
        if (wait := max(at - self.tx.steward.clock(), timedelta())) > self.tx.config.decisions.sweep:
            return
        if self.tx.is_write:  # or the worker might look before there is anything to see
            self.tx.wake(Job.RUN_SCHEDULED, skill, self.now + wait)
        else:
            self.tx.steward.wake(Job.RUN_SCHEDULED, skill, wait)

    def resume(self, run_id: str) -> None:
        if (run := self.session.get(Run, run_id)) and run.pending is not None:
            run.due_at = self.now
            self.tx.wake(Job.EXECUTE, run.id)

    def clear_conversations(self) -> None:
        retention.clear_conversations(self.tx, self.actor.id)

    def audit(self, action: str, **detail: object) -> None:
        audit.record(self.tx, self.actor.id, action, None, trace_id=None, **to_jsonable_python(detail))

    def open_ticket(self, group: str, title: Part, facts: Sequence[Fact] = ()) -> str:
        run = self.session.get(Run, self.run_id) if self.run_id else None
        if run is None or run.state is not State.EXECUTING or run.tool in self.tx.registry.outside_tools:
            raise RuntimeError("a ticket can be opened only in a local tool's `commit`")
        approvals = select(Vote.user_id).filter_by(run_id=run.id, version=run.version, step=Step.APPROVE)
        approvers = [voter for voter in self.session.exec(approvals.order_by(col(Vote.at))) if is_person(voter)]
        return fulfilment.open_for(self.tx, run, group, title, facts, approvers).id

    def report_problem(self, run_id: str, problem: Part, facts: Sequence[Fact] = ()) -> None:
        opening.report_problem(self.tx, self.session.get_one(Run, run_id), problem, facts)


def stewards_context(tx: Transaction) -> TransactionContext:
    """Return a context for work that nobody asked for, with Steward itself as the actor."""
    return TransactionContext(tx, people.actor(tx, STEWARD))


def service_health(tx: Transaction) -> list[ServiceHealth]:
    """Return how each system that a skill depends on is doing."""
    checks = [skill.health for skill in tx.registry.skills.values() if skill.health]
    return [service for check in checks for service in check(stewards_context(tx))]


def transaction_of(context: Context) -> Transaction:
    """Return a context's transaction, for the few built-in skills that operate the workflow itself."""
    assert isinstance(context, TransactionContext)
    return context.tx


def _info(run: Run) -> RunInfo:
    return RunInfo(
        id=run.id,
        scenario=run.scenario,
        state=run.state,
        created_at=run.created_at,
        moved_at=run.moved_at,
        stale_at=run.stale_at,
        counts_as_paid=run.reserved_at is not None,
        subject=run.subject,
        approvers=run.proposal.get("approvers"),
        arguments=run.proposal["arguments"],
        decided_by=run.decided_by,
        data=run.proposal.get("data", {}),
    )
