"""`/steward pending`: the decisions and tickets that wait for a person, and their requests that wait for others."""

from sqlmodel import col, select

from bot.handoff import actions, views
from bot.runtime.steward import Transaction
from bot.sdk import Answer, Arguments, Context, Line, Listing, Notice, ReadTool, State, plural, t, withdraw_button
from bot.workflow import runs
from bot.workflow.approval import approvers, decisions
from bot.workflow.context import transaction_of
from bot.workflow.views import cards
from models.runs import Run

MAX_LINES = 15  # of each kind


class ListPending(ReadTool[Arguments]):
    """List the decisions that wait for this person, and their own requests that wait for others."""

    name = "list_pending"
    arguments = Arguments
    untrusted = False
    private = True
    hidden = True  # the list holds other people's words

    def read(self, context: Context, arguments: Arguments) -> Answer:
        notice = pending(context)
        return Answer(context.render(notice.text), notice)


def pending(context: Context) -> Notice:
    tx = transaction_of(context)
    for_me = decisions.waiting_for(tx, context.actor)
    asked = select(Run).where(Run.state == State.AWAIT_APPROVAL, Run.requester == context.actor.id)
    for_others = context.session.exec(asked.order_by(col(Run.created_at))).all()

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


def _own_request(tx: Transaction, run: Run) -> Line:
    text = t(
        "{recommendation} (waiting for {approvers})",
        recommendation=runs.proposal_of(run).recommendation,
        approvers=Listing(list(approvers.for_run(tx, run).groups)),
    )
    return Line(text, [withdraw_button(run.id)])


def _and_more(count: int) -> list[Line]:
    return [Line(t("And {count} more.", count=count - MAX_LINES))] if count > MAX_LINES else []
