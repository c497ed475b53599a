"""What delivery asks of the workflow: what a post shows now, and what follows when it arrives or cannot."""

from datetime import datetime

from sqlmodel import col, select

from bot.contract import actors
from bot.contract.notices import Notice, restored
from bot.handoff import escalation, threads, views
from bot.handoff.opening import is_private
from bot.locale import Channel, Mention, Part, plural, t
from bot.messaging import outbox
from bot.messaging.outbox import Address, Kind
from bot.policy.permission import Step
from bot.runtime import audit
from bot.runtime.steward import Transaction
from bot.workflow import outcomes, runs
from bot.workflow.approval import approvers, deadlines
from bot.workflow.views import cards, questions
from models.outbox import Post
from models.runs import Run, State
from models.tickets import Ticket

REMINDER_LINES = 15
WITH_DEADLINES = (Kind.CARD, *threads.SIDES)  # the kinds whose delivery changes a run or a ticket


def draw(tx: Transaction, post: Post) -> Notice | None:
    """Return what the post should show now, or None if there is nothing left to say."""
    match post.kind:
        case Kind.CARD:
            run = tx.session.get_one(Run, post.about)
            if approvers.is_open(run, post):
                return cards.open_card(tx, run)
            if is_receipt(tx, run, post):
                return cards.receipt(tx, run)
            if _is_superseded(tx, post):
                return Notice(t("There is a newer card for this."), title=runs.proposal_of(run).recommendation)
            return cards.closed_card(tx, run, Step(post.content["step"]))
        case Kind.RECEIPT:
            return cards.receipt(tx, tx.session.get_one(Run, post.about))
        case Kind.QUESTION:
            return questions.post(tx.session.get_one(Run, post.about), post.content["number"], post.channel)
        case Kind.REMINDER:
            return _reminder(tx, post.channel)
        case Kind.TICKET:
            return views.for_staff(tx, tx.session.get_one(Ticket, post.about))
        case Kind.TICKET_STUB:
            ticket = tx.session.get_one(Ticket, post.about)
            shown = views.for_requester(tx, ticket)
            return cards.as_receipt(tx, tx.session.get_one(Run, ticket.run_id), shown) if ticket.group else shown
        case Kind.TICKET_REMINDER:
            return views.reminder(tx, post.channel)
        case _:
            return restored(post.content)


def is_receipt(tx: Transaction, run: Run, card: Post) -> bool:
    """Return whether the card has turned into the receipt. The requester's newest does, unless one was posted apart."""
    if run.receipt is None or runs.ticket_of(run) or card.content["step"] != Step.CONFIRM or _is_superseded(tx, card):
        return False
    return tx.session.exec(select(Post.id).filter_by(about=run.id, kind=Kind.RECEIPT)).first() is None


def _is_superseded(tx: Transaction, card: Post) -> bool:
    """Return whether the same people have since been asked again, on another card in the same place."""
    cards_here = select(Post.content).where(
        Post.about == card.about, Post.kind == Kind.CARD, Post.channel == card.channel
    )
    step, decision = card.content["step"], card.content["decision"]
    return any(other["step"] == step and other["decision"] > decision for other in tx.session.exec(cards_here))


def delivered(tx: Transaction, post: Post, drawn_at: datetime) -> None:
    """Start the deadline of the post's card or ticket, now that Slack shows its latest revision."""
    if post.kind == Kind.CARD and approvers.is_open(run := tx.session.get_one(Run, post.about), post):
        deadlines.start(tx, run, drawn_at)
    elif post.kind in threads.SIDES:
        escalation.delivered(tx, post, drawn_at)


def undeliverable(tx: Transaction, post: Post) -> None:
    """Find another way to reach someone with a card, an outcome or a ticket whose post was given up."""
    run = tx.session.get(Run, post.about) if post.about else None
    audit.record(tx, actors.STEWARD, "undeliverable", run, channel=post.channel, error=post.error)
    if post.kind in threads.SIDES:
        escalation.undeliverable(tx, post)
    if post.kind in (Kind.NOTICE, Kind.RECEIPT) and post.reader and post.reader != post.channel and not post.ts:
        outbox.enqueue(tx, Address(post.reader), Kind(post.kind), post.about, post.content, background=post.background)
    if post.kind != Kind.CARD or run is None:
        return
    if is_receipt(tx, run, post):
        outbox.enqueue(tx, Address(run.requester), Kind.RECEIPT, run.id)
    if not approvers.is_open(run, post):
        return
    where: Part = Mention(post.channel) if actors.is_person(post.channel) else Channel(post.channel)
    text = t("A card could not be delivered to {where} ({error}).", where=where, error=post.error or "")
    outbox.tell_admins(tx, Notice(text, title=run.id if is_private(tx, run) else runs.proposal_of(run).recommendation))
    if run.state is State.AWAIT_APPROVAL:
        run.reach = approvers.EscalationLevel.ADMINS
        approvers.call_approvers(tx, run)
    elif post.channel != run.requester:
        run.channel, run.thread_ts = run.requester, None
        approvers.post_card(tx, run, Address(run.requester))
    if all(card.error for card in approvers.open_cards(tx, run)):  # so no deadline would ever start
        outcomes.end(tx, run, State.EXPIRED, remark=t("The card could not be delivered."))


def _reminder(tx: Transaction, channel: str) -> Notice | None:
    is_open = col(Post.content)["decision"].as_integer() == Run.decision  # not an earlier stage's card
    carded = select(Post.id).where(Post.about == Run.id, Post.channel == channel, Post.kind == Kind.CARD, is_open)
    to_confirm = (col(Run.state) == State.AWAIT_CONFIRMATION) & (col(Run.requester) == channel)
    to_approve = (col(Run.state) == State.AWAIT_APPROVAL) & (col(Run.requester) != channel) & carded.exists()
    overdue = select(Run.id).where(to_confirm | to_approve, Run.reminders > 0).order_by(col(Run.created_at))
    ids = tx.session.exec(overdue).all()
    if not ids:
        return None
    rest = len(ids) - REMINDER_LINES
    return Notice(
        plural("Reminder: {count} decision is waiting.", "Reminder: {count} decisions are waiting.", len(ids)),
        lines=[cards.summary(tx, tx.session.get_one(Run, run_id)) for run_id in ids[:REMINDER_LINES]],
        small_print=[t("And {count} more.", count=rest)] if rest > 0 else [],
    )
