"""The decisions and tickets that wait for a person, and their own waiting requests, which they may withdraw."""

from collections.abc import Sequence

from pydantic import Field
from sqlmodel import col, select

from bot.handoff import actions, views
from bot.runtime.steward import Transaction
from bot.sdk import (
    Answer,
    Arguments,
    Context,
    Line,
    Notice,
    ReadTool,
    Refusal,
    State,
    plural,
    t,
    withdraw_button,
)
from bot.workflow import runs
from bot.workflow.approval import decisions
from bot.workflow.context import transaction_of
from bot.workflow.views import cards, routes
from models.runs import Run

MAX_LINES = 15  # of each kind


class ListPending(ReadTool[Arguments]):
    """List the person's own requests that are still waiting, each with its run's id, and count what waits for them."""

    name = "list_pending"
    arguments = Arguments
    on_demand = True
    untrusted = False
    private = True

    def read(self, context: Context, arguments: Arguments) -> Answer:
        tx = transaction_of(context)
        own = [
            {"run": run.id, "request": runs.proposal_of(run).recommendation, "state": run.state}
            for run in _own(context, *runs.WAITING)
        ]
        # Only a count, since those hold other people's words.
        others = sum(run.requester != context.actor.id for run in decisions.waiting_for(tx, context.actor))
        return Answer({"own_requests": own, "others_requests_to_decide": others}, pending(context))


class OneRun(Arguments):
    run_id: str = Field(description="From a result, a note or list_pending.")


class WithdrawRequest(ReadTool[OneRun]):
    """Take back one of the person's own requests that is still waiting, and tell them so. It undoes nothing."""

    name = "withdraw_request"
    arguments = OneRun
    untrusted = False

    def read(self, context: Context, arguments: OneRun) -> Answer:
        with context.write() as writing:  # it needs no approval, so it is no run of its own
            tx = transaction_of(writing)
            run = runs.with_id(tx, arguments.run_id.upper())
            if run is None or run.requester != context.actor.id:
                raise Refusal(t("You have no request with the reference {run}.", run=arguments.run_id))
            if run.state is not State.WITHDRAWN:  # after a crash, the call is made again
                decisions.withdraw(tx, run.id, context.actor)
        return Answer({"status": "withdrawn", "run": run.id}, Notice(t("That is withdrawn.")))


def pending(context: Context) -> Notice:
    tx = transaction_of(context)
    for_me = decisions.waiting_for(tx, context.actor)
    for_others = _own(context, State.AWAIT_APPROVAL)
    lines = []
    if for_me:
        count = plural("{count} decision is waiting for you.", "{count} decisions are waiting for you.", len(for_me))
        lines += [Line(count), *(cards.summary(tx, run) for run in for_me[:MAX_LINES]), *_and_more(len(for_me))]
    if tickets := actions.waiting_for(tx, context.actor):
        listing = views.waiting(tickets)
        lines += [Line(listing.text), *listing.lines]
    heading = lines.pop(0).text if lines else t("Nothing is waiting for you.")
    if for_others:
        lines.append(Line(t("*Your requests that wait for others*")))
        lines += [*(_own_request(tx, run) for run in for_others[:MAX_LINES]), *_and_more(len(for_others))]
    return Notice(heading, lines=lines)


def _own(context: Context, *states: State) -> Sequence[Run]:
    own = select(Run).where(col(Run.state).in_(states), Run.requester == context.actor.id)
    return context.session.exec(own.order_by(col(Run.created_at))).all()


def _own_request(tx: Transaction, run: Run) -> Line:
    text = t(
        "{recommendation} (waiting for {approvers})",
        recommendation=runs.proposal_of(run).recommendation,
        approvers=routes.waiting_on(tx, run),
    )
    return Line(text, [withdraw_button(run.id)])


def _and_more(count: int) -> list[Line]:
    return [Line(t("And {count} more.", count=count - MAX_LINES))] if count > MAX_LINES else []
