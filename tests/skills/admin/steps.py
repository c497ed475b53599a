"""Steps that the admin skill's tests share."""

from sqlmodel import select

from bot.playground.sample import EMPLOYEE
from bot.playground.shop import Order
from bot.testing.model import use
from bot.workflow import proposals, runs
from models.audit import AuditEntry


def book(office, hour=2, who=EMPLOYEE, room="Fuji"):
    return office.say(who, f"book {room} June 3 at {hour}pm")


def credit(office, number, amount="2.00", who=EMPLOYEE):
    office.shop.add(Order(f"SO-{number}", "Mug", "500.00"))
    call = use("grant_credit", order_id=f"SO-{number}", amount=amount, reason="It came late.")
    return office.say(who, f"make it up to customer {number}", call)


def at_level(office, level, **more):
    return office.open(scenarios={"booking": {"level": level}}, **more)


def audited(office, action):
    with office.steward.read() as tx:
        return [(entry.actor, entry.detail) for entry in tx.session.exec(select(AuditEntry).filter_by(action=action))]


def proposed_again(office, tool):
    """The facts and warnings on this tool's waiting card, and those that it would give now."""
    [run] = [run for run in office.runs() if run.tool == tool]
    with office.steward.read() as tx:
        old = runs.proposal_of(run)
        new = proposals.propose(runs.context_of(tx, run), tx.registry.write_tool(tool), old.arguments, "")
    return [(proposal.question, list(proposal.facts), list(proposal.anomalies)) for proposal in (old, new)]
