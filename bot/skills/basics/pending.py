"""What waits for a person's answer, and what they are waiting for themselves."""

from sqlmodel import col, select

from bot.locale import Listing, plural, t
from bot.workflow import approvers, cards, decisions, people, runs
from bot.workflow.arguments import Arguments
from bot.workflow.context import Context
from bot.workflow.contract import Answer, ReadTool
from bot.workflow.handoff import desk, drawing
from bot.workflow.notices import Button, Line, Notice, Press
from models.runs import Run, State

MOST_LINES = 15  # of each kind


class ListPending(ReadTool[Arguments]):
    """List the decisions that wait for this person, and their own requests that wait for others."""

    name = "list_pending"
    arguments = Arguments
    private = True
    hidden = True  # the list holds other people's words

    def read(self, context: Context, arguments: Arguments) -> Answer:
        notice = pending(context)
        return Answer(people.reader(context.tx, context.actor).read(notice.text), notice)


def pending(context: Context) -> Notice:
    for_me = decisions.waiting_for(context.tx, context.actor)
    asked = select(Run).where(Run.state == State.AWAIT_APPROVAL, Run.requester == context.actor.id)
    for_others = context.session.exec(asked.order_by(col(Run.created_at))).all()

    lines = []
    if for_me:
        count = plural("{count} decision is waiting for you.", "{count} decisions are waiting for you.", len(for_me))
        lines += [Line(count), *(cards.summary(context.tx, run) for run in for_me[:MOST_LINES]), *_rest(len(for_me))]
    if tickets := desk.waiting_for(context.tx, context.actor):
        listing = drawing.waiting(tickets)
        lines += [Line(listing.text), *listing.lines]
    heading = lines.pop(0).text if lines else t("Nothing is waiting for you.")
    if for_others:
        lines.append(Line(t("*Your requests that wait for others*")))
        lines += [*(_own_request(context, run) for run in for_others[:MOST_LINES]), *_rest(len(for_others))]
    return Notice(heading, lines=lines)


def _own_request(context: Context, run: Run) -> Line:
    text = t(
        "{recommendation} (waiting for {approvers})",
        recommendation=runs.proposal_of(run).recommendation,
        approvers=Listing(list(approvers.panel_for(context.tx, run).groups)),
    )
    return Line(text, [Button(t("Withdraw"), Press(cards.Action.WITHDRAW, run.id))])


def _rest(count: int) -> list[Line]:
    return [Line(t("And {count} more.", count=count - MOST_LINES))] if count > MOST_LINES else []
