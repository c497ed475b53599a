"""Draws a ticket's posts from the ticket's current state."""

from collections.abc import Sequence
from enum import StrEnum

from sqlmodel import col, select

from bot.contract import actors
from bot.contract.context import idempotency_key
from bot.contract.notices import Button, Fact, Line, Notice, Press, restored
from bot.handoff import threads
from bot.handoff.opening import EXPLANATIONS
from bot.locale import Moment, Part, plural, t
from bot.messaging.explanations import explain_signal
from bot.messaging.outbox import Kind
from bot.policy.signals import Signal, SignalKind
from bot.runtime.steward import Transaction
from models.outbox import Post
from models.tickets import Cause, Ticket

MOST_LINES = 15


class TicketAction(StrEnum):
    """The ids of a ticket's buttons. Each button's value is the ticket's id."""

    CLAIM = "ticket.claim"
    RESOLVE = "ticket.resolve"
    SHARE = "ticket.share"


def for_staff(tx: Transaction, ticket: Ticket) -> Notice:
    facts: list[Fact] = []
    small_print = []
    if ticket.shared:
        title = t("{who} needs a person", who=actors.mention(ticket.requester))
        facts += restored(ticket.matter).facts
    else:
        title = t("Someone needs a person")
        small_print.append(t("Their name and their words stay private until they press Share."))
    if ticket.cause == Cause.UNKNOWN_OUTCOME and ticket.run_id:
        facts.append(Fact(t("Reference to check in the other system"), idempotency_key(ticket.run_id), wide=True))
    buttons = []
    if not ticket.resolved_at:
        buttons = [*([] if ticket.claimed_by else [_claim(ticket)]), _resolve(ticket, t("Resolve"))]
        in_public = any(not actors.is_person(stub.channel) for stub in threads.posts_of(tx, ticket, Kind.TICKET_STUB))
        if in_public:
            small_print.append(t("Replies in this thread are passed on to the channel where they asked."))
        elif actors.is_person(ticket.requester):
            small_print.append(t("Replies in this thread are passed on to them, under your name."))
    signals = [Signal(SignalKind(signal["kind"]), signal["detail"]) for signal in ticket.signals]
    return Notice(
        EXPLANATIONS[ticket.cause],
        title=title,
        facts=facts,
        lines=[Line(status(ticket))],
        warnings=[explain_signal(signal, to_requester=False) for signal in signals],
        small_print=[*small_print, _reference(ticket)],
        buttons=buttons,
    )


def for_requester(tx: Transaction, ticket: Ticket) -> Notice:
    """Return the requester's post, which always says what was shared and with whom."""
    audience = threads.audience(tx, ticket)
    if audience is None:
        text = t("I could not reach anyone to pass this to. Please contact an admin yourself.")
    elif ticket.shared:
        text = t("I've shared your name and what is below with {audience}.", audience=audience)
    else:
        text = t(
            "I've told {audience} that someone needs a person, and for what kind of reason. "
            "They see your name, what is below and your replies only if you press Share.",
            audience=audience,
        )
    lines, buttons = [Line(status(ticket))], []
    if audience and not ticket.resolved_at:
        lines.append(Line(t("Their replies will appear in this thread, and you can answer here.")))
        buttons = [] if ticket.shared else [Button(t("Share"), Press(TicketAction.SHARE, ticket.id), "primary")]
        if ticket.cause != Cause.UNKNOWN_OUTCOME:
            buttons.append(_resolve(ticket, t("No longer needed")))
    return Notice(
        text,
        title=t("I've asked a person to help") if audience else None,
        facts=restored(ticket.matter).facts,
        lines=lines if audience else [],
        small_print=[_reference(ticket)],
        buttons=buttons,
    )


def reminder(tx: Transaction, channel: str) -> Notice | None:
    """Return a list of the overdue tickets that this channel has a copy of, or None if there are none."""
    overdue = (
        select(Ticket)
        .join(Post, col(Post.about) == Ticket.id)
        .where(col(Ticket.due_at).is_not(None), Ticket.reminders > 0, Post.kind == Kind.TICKET, Post.channel == channel)
    )
    tickets = tx.session.exec(overdue.order_by(col(Ticket.created_at))).all()
    if not tickets:
        return None
    count = plural("Reminder: {count} ticket is unclaimed.", "Reminder: {count} tickets are unclaimed.", len(tickets))
    return Notice(count, lines=listed(tickets))


def waiting(tickets: Sequence[Ticket]) -> Notice:
    count = plural("{count} ticket is waiting for you.", "{count} tickets are waiting for you.", len(tickets))
    return Notice(count, lines=listed(tickets))


def listed(tickets: Sequence[Ticket]) -> list[Line]:
    lines = [
        Line(
            t("Ticket {id}, opened {when}.", id=ticket.id, when=Moment(ticket.created_at)),
            [_resolve(ticket, t("Resolve")) if ticket.claimed_by else _claim(ticket)],
        )
        for ticket in tickets[:MOST_LINES]
    ]
    rest = len(tickets) - MOST_LINES
    return [*lines, Line(t("And {count} more.", count=rest))] if rest > 0 else lines


def status(ticket: Ticket) -> Part:
    if ticket.resolved_at and ticket.resolved_by:
        when = Moment(ticket.resolved_at)
        if ticket.resolved_by == ticket.requester:  # who may not have shared their name
            return t("Closed by the person it was opened for, {when}.", when=when)
        return t("Resolved by {who}, {when}.", who=actors.mention(ticket.resolved_by), when=when)
    if ticket.claimed_at and ticket.claimed_by:
        return t("Claimed by {who}, {when}.", who=actors.mention(ticket.claimed_by), when=Moment(ticket.claimed_at))
    return t("Nobody has claimed this yet.")


def _claim(ticket: Ticket) -> Button:
    return Button(t("Claim"), Press(TicketAction.CLAIM, ticket.id), "primary")


def _resolve(ticket: Ticket, label: Part) -> Button:
    return Button(label, Press(TicketAction.RESOLVE, ticket.id))


def _reference(ticket: Ticket) -> Part:
    if ticket.run_id and ticket.shared:
        return t("Ticket {id}, for run {run}.", id=ticket.id, run=ticket.run_id)
    return t("Ticket {id}.", id=ticket.id)
