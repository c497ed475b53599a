"""What waits for a person's answer, and what they are waiting for themselves."""

from sqlmodel import col, select

from bot.contract import notices
from bot.contract.notices import Press
from bot.handoff import actions, views
from bot.runtime import people
from bot.sdk import Answer, Arguments, Button, Context, Line, Listing, Notice, ReadTool, State, plural, t
from bot.workflow import runs
from bot.workflow.approval import approvers, decisions
from bot.workflow.context import transaction_of
from bot.workflow.views import cards
from models.runs import Run

MOST_LINES = 15  # of each kind


class ListPending(ReadTool[Arguments]):
    """List the decisions that wait for this person, and their own requests that wait for others."""

    name = "list_pending"
    arguments = Arguments
    untrusted = False
    private = True
    hidden = True  # the list holds other people's words

    def read(self, context: Context, arguments: Arguments) -> Answer:
        notice = pending(context)
        return Answer(people.reader(transaction_of(context), context.actor).read(notice.text), notice)


def pending(context: Context) -> Notice:
    for_me = decisions.waiting_for(transaction_of(context), context.actor)
    asked = select(Run).where(Run.state == State.AWAIT_APPROVAL, Run.requester == context.actor.id)
    for_others = context.session.exec(asked.order_by(col(Run.created_at))).all()

    lines = []
    if for_me:
        count = plural("{count} decision is waiting for you.", "{count} decisions are waiting for you.", len(for_me))
        lines += [
            Line(count),
            *(cards.summary(transaction_of(context), run) for run in for_me[:MOST_LINES]),
            *_rest(len(for_me)),
        ]
    if tickets := actions.waiting_for(transaction_of(context), context.actor):
        listing = views.waiting(tickets)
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
        approvers=Listing(list(approvers.for_run(transaction_of(context), run).groups)),
    )
    return Line(text, [Button(t("Withdraw"), Press(notices.Action.WITHDRAW, run.id))])


def _rest(count: int) -> list[Line]:
    return [Line(t("And {count} more.", count=count - MOST_LINES))] if count > MOST_LINES else []
