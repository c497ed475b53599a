"""Gathers the facts about a run, and asks policy."""

from datetime import datetime, time
from decimal import Decimal

from sqlalchemy import ColumnElement
from sqlmodel import col, select

from bot.config.terms import Effect
from bot.locale import Money
from bot.policy.permission import Facts, PolicyDecision, decide
from bot.policy.signals import Signal, SignalKind
from bot.workflow import controls, people
from bot.workflow.contract import WriteTool
from bot.workflow.runs import proposal_of
from bot.workflow.steward import Transaction
from models.runs import Run, State


def policy_for(tx: Transaction, run: Run) -> PolicyDecision:
    rules, proposal = tx.toolbox.rules(run.scenario), proposal_of(run)
    requester, tool = people.actor(tx, run.requester), tx.toolbox.tools.get(run.tool)
    given_to_subject = given_today = Decimal(0)
    if proposal.amount:
        given_today = _given_today(tx, run, proposal.amount.currency)
        given_to_subject = _given_to_subject(tx, run, proposal.already_given)
    facts = Facts(
        rules=rules,
        standing=controls.standing(tx, run.scenario),
        effect=tool.effect if isinstance(tool, WriteTool) else Effect.IRREVERSIBLE,
        may_ask=tool is not None and (requester.is_agent or (requester.is_served and rules.may_ask(requester.id))),
        from_agent=requester.is_agent,
        mode=requester.mode,
        signals=tuple(Signal(SignalKind(signal["kind"]), signal["detail"]) for signal in run.signals),
        amount=proposal.amount,
        given_to_subject=given_to_subject,
        given_today=given_today,
        needs_approver=proposal.approvers is not None,
        needs_confirmation=proposal.unasked or run.must_confirm,
    )
    return decide(facts, tx.config)


def _given_today(tx: Transaction, run: Run, currency: str) -> Decimal:
    midnight = datetime.combine(tx.now.astimezone(tx.config.zone), time(), tx.config.zone)
    alike = col(Run.proposal)["amount"]["currency"].as_string() == currency
    return _reserved(tx, run, (col(Run.scenario) == run.scenario) & (col(Run.reserved_at) >= midnight) & alike)


def _given_to_subject(tx: Transaction, run: Run, recorded: Money | None) -> Decimal:
    """The outside system knows of others' payments, but may not yet show Steward's own. The higher count holds."""
    there = recorded.amount if recorded else Decimal(0)
    if not run.subject:
        return there
    same = col(Run.subject) == run.subject
    unknown = _reserved(tx, run, same & col(Run.state).in_([State.EXECUTING, State.HANDED_OFF]))
    return max(_reserved(tx, run, same), there + unknown)


def _reserved(tx: Transaction, run: Run, which: ColumnElement[bool]) -> Decimal:
    """What other runs have paid out or may have, those under way included."""
    others = select(Run.amount).where(which, col(Run.reserved_at).is_not(None), Run.id != run.id)
    return sum((Decimal(amount) for amount in tx.session.exec(others) if amount), Decimal(0))
