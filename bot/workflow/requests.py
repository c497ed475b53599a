"""Where every call of a tool enters, whether from the router, the model, a button, a form or another agent."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam
from sqlmodel import select

from bot.config.terms import Level
from bot.contract.actors import Actor
from bot.contract.arguments import parse
from bot.contract.notices import Call
from bot.contract.refusals import Refusal
from bot.contract.tools import Answer, Proposal, ReadTool, WriteTool
from bot.locale import Link, t
from bot.messaging import limits
from bot.messaging.outbox import Address
from bot.policy.levels import effective_level
from bot.policy.signals import Signal
from bot.runtime import audit, groups
from bot.runtime.steward import Steward, Transaction
from bot.workflow import controls, managers, outcomes, runs
from bot.workflow.approval import flow
from bot.workflow.context import TransactionContext
from bot.workflow.proposals import propose, word_signals
from models.db.table import new_trace_id
from models.runs import Run, State, Transition

WITH_KEY = select(Run).where(Run.key == bindparam("key"))
UNCONFIRMED = select(Run).where(
    Run.state == State.AWAIT_CONFIRMATION,
    Run.requester == bindparam("requester"),
    Run.tool == bindparam("tool"),
    Run.trace_id != bindparam("trace_id"),
)


@dataclass(frozen=True)
class Origin:
    """Where a call comes from, and what led up to it."""

    key: str  # the same key always gives the same run
    answer_to: Address | None = None
    conversation_id: str | None = None
    trace_id: str = field(default_factory=new_trace_id)
    said_at: datetime | None = None
    files: Sequence[Link] = ()
    forwarded: str = ""  # someone else's message, which the person passed on
    texts: Sequence[str] = ()  # the person's messages, searched for sensitive words and not stored
    signals: Sequence[Signal] = ()
    model_reason: str = ""
    replaces: str | None = None  # the id of the waiting run that this corrects
    confirmed: bool = False  # the person set these very values, as on a form
    guessed: bool = False  # the call is only what the message probably means


@dataclass(frozen=True)
class ProposedCall:
    """A call for which the tool has made its proposal, and which has no run yet."""

    actor: Actor
    tool: WriteTool[Any]
    proposal: Proposal[Any]
    origin: Origin
    signals: Sequence[Signal]


class LeftToPeople(Refusal):
    """The scenario is at L0, where Steward doesn't even look things up."""


def look_up(steward: Steward, actor: Actor, tool: ReadTool[Any], given: Mapping[str, Any], origin: Origin) -> Answer:
    """Call a read tool, if the actor may."""
    with steward.read() as tx:
        _check_requester(tx, actor, tool.scenario)
        if effective_level(tx.registry.rules(tool.scenario), controls.state_of(tx, tool.scenario)) is Level.L0:
            raise LeftToPeople(t("The admins have asked that a person deals with this kind of request."))
        context = TransactionContext(tx, actor, files=origin.files, said_at=origin.said_at, trace_id=origin.trace_id)
        return tool.read(context, parse(tool.arguments, given, actor.zone))


def request(steward: Steward, actor: Actor, call: Call, origin: Origin) -> Run:
    """Call a write tool, and return the run for the origin's key. It is then waiting, approved or ended."""
    with steward.read() as tx:
        if run := find(tx, origin.key):
            return run
        proposed = propose_call(tx, actor, call, origin)
    with steward.write() as tx:
        return find(tx, origin.key) or start_run(tx, proposed)


def find(tx: Transaction, key: str) -> Run | None:
    """Return the run that was started under this key, if any."""
    return tx.session.exec(WITH_KEY, params={"key": key}).first()


def propose_call(tx: Transaction, actor: Actor, call: Call, origin: Origin) -> ProposedCall:
    """Have the tool make its proposal, which may take a network call. A tool that refuses leaves no run."""
    tool = tx.registry.write_tool(call.tool)
    _check_requester(tx, actor, tool.scenario)
    replaced = _replaceable(tx, actor, origin.replaces) if origin.replaces else None
    context = runs.context_of(tx, replaced) if replaced else TransactionContext(tx, actor)
    files, forwarded = list(dict.fromkeys([*context.files, *origin.files])), origin.forwarded or context.forwarded
    context = TransactionContext(tx, actor, context.run_id, files, origin.said_at, forwarded=forwarded)
    proposal = propose(context, tool, call.arguments, origin.model_reason)
    if tx.registry.rules(proposal.scenario or tool.scenario).asks_manager:
        managers.refresh(tx.steward, actor.id)
    signals = [*origin.signals, *word_signals(context, proposal.scenario or tool.scenario, origin.texts)]
    return ProposedCall(actor, tool, proposal, origin, signals)


def start_run(tx: Transaction, call: ProposedCall) -> Run:
    """Store the call's run, withdraw any that it corrects, and take it to its first card or to its commit."""
    for old in _corrected(tx, call):
        # It is the same request, and a correction of one part leaves the others as doubtful as they were.
        origin = replace(call.origin, guessed=call.origin.guessed or old.guessed)
        call = replace(call, signals=[*map(Signal.from_json, old.signals), *call.signals], origin=origin)
        outcomes.end(tx, old, State.WITHDRAWN, by=call.actor.id, remark=t("A corrected request replaced it."))
    run = _new_run(tx, call)
    flow.start(tx, run, confirmed=call.origin.confirmed and not call.proposal.anomalies)
    if run.state in runs.WAITING and not (call.actor.is_agent or call.proposal.unasked):
        limits.check_open_cards(tx, call.actor.id)
    return run


def _check_requester(tx: Transaction, actor: Actor, scenario: str) -> None:
    if not (actor.is_agent or groups.rules(tx, scenario).may_ask(actor.id)):
        raise Refusal(t("You may not ask for this."))


def _replaceable(tx: Transaction, actor: Actor, run_id: str) -> Run:
    run = runs.with_id(tx, run_id)
    if run is None or run.requester != actor.id or not runs.can_be_withdrawn(tx, run):
        raise Refusal(t("The request to be corrected is no longer waiting."), field="replaces")
    return run


def _corrected(tx: Transaction, call: ProposedCall) -> list[Run]:
    tool, origin = call.tool, call.origin
    if origin.replaces:
        return [_replaceable(tx, call.actor, origin.replaces)]
    alike = {"requester": call.actor.id, "tool": tool.name, "trace_id": origin.trace_id}
    earlier = [(run, runs.typed_arguments(run, tool)) for run in tx.session.exec(UNCONFIRMED, params=alike)]
    return [run for run, old in earlier if old is not None and tool.corrects(call.proposal.arguments, old)]


def _new_run(tx: Transaction, call: ProposedCall) -> Run:
    actor, tool, origin, place = call.actor, call.tool, call.origin, call.origin.answer_to
    if place and tool.private and place.channel != actor.id:
        place = Address(actor.id)
    run = Run(
        key=origin.key,
        trace_id=origin.trace_id,
        tool=tool.name,
        scenario=tool.scenario,
        requester=actor.id,
        conversation_id=origin.conversation_id,
        channel=place.channel if place else None,
        thread_ts=place.thread_ts if place else None,
        signals=[asdict(signal) for signal in {signal.kind: signal for signal in call.signals}.values()],
        guessed=origin.guessed,
        created_at=tx.now,
        moved_at=tx.now,
        heard_at=origin.said_at or tx.now,
    )
    runs.set_proposal(run, tool, call.proposal)
    tx.insert_later(Transition, run_id=run.id, state=State.NEW, at=tx.now)
    runs.move(tx, run, State.UNDERSTOOD)
    runs.move(tx, run, State.SEARCHED)
    audit.record(tx, actor.id, "requested", run, tool=tool.name, scenario=run.scenario)
    return run
