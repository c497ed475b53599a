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
from models.runs import Run


def policy_for(tx: Transaction, run: Run, already_given: Money | None = None) -> PolicyDecision:
    """`already_given` is a newer figure than the stored proposal's."""
    rules, proposal = tx.toolbox.rules(run.scenario), proposal_of(run)
    requester, tool = people.actor(tx, run.requester), tx.toolbox.tools.get(run.tool)
    given_to_subject = given_today = Decimal(0)
    if proposal.amount:
        midnight = datetime.combine(tx.now.astimezone(tx.config.zone), time(), tx.config.zone)
        given_today = _reserved(tx, run, (col(Run.scenario) == run.scenario) & (col(Run.reserved_at) >= midnight))
        if run.subject:
            given_to_subject = _reserved(tx, run, col(Run.subject) == run.subject)
        if recorded := already_given or proposal.already_given:
            given_to_subject = max(given_to_subject, recorded.amount)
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


def _reserved(tx: Transaction, run: Run, which: ColumnElement[bool]) -> Decimal:
    """What other runs have paid out or may have, those under way included."""
    others = select(Run.amount).where(which, col(Run.reserved_at).is_not(None), Run.id != run.id)
    return sum((Decimal(amount) for amount in tx.session.exec(others) if amount), Decimal(0))
