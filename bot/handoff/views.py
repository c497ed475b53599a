"""Draws a ticket's posts from the ticket's current state."""

from collections.abc import Sequence
from enum import StrEnum

from sqlmodel import col, select

from bot.contract import actors
from bot.contract.context import idempotency_key
from bot.contract.notices import Button, Fact, Line, Notice, Press, restored
from bot.handoff import threads
from bot.handoff.opening import ATTACHED, EXPLANATIONS
from bot.locale import Moment, Part, plural, t
from bot.messaging.explanations import explain_signal
from bot.messaging.outbox import Kind
from bot.policy.signals import Signal
from bot.runtime.steward import Transaction
from models.inbox import InboxItem
from models.outbox import Post
from models.runs import Run
from models.tickets import Cause, Outcome, Ticket

MOST_LINES = 15


class TicketAction(StrEnum):
    """The ids of a ticket's buttons. Each button's value is the ticket's id, unless said otherwise."""

    ASK = "ticket.ask"  # the ids of the inbox items to open one for, with commas between
    CLAIM = "ticket.claim"
    CARRY_OUT = "ticket.carry_out"  # then a colon, and the version of the run that it showed
    DECLINE = "ticket.decline"
    RESOLVE = "ticket.resolve"  # for an unknown outcome, then a colon and the `Outcome`
    SHARE = "ticket.share"


def for_staff(tx: Transaction, ticket: Ticket) -> Notice:
    facts: list[Fact] = []
    small_print = []
    if ticket.shared:
        who = actors.mention(ticket.requester)
        title = t("To do for {who}", who=who) if ticket.group else t("{who} needs a person", who=who)
        facts += restored(ticket.matter).facts[1:]
        if _has_files(ticket):
            small_print.append(threads.ABOUT_FILES)
    else:
        title = t("Someone needs a person")
        small_print.append(t("Their name and their words stay private until they press Share."))
    if ticket.cause == Cause.UNKNOWN_OUTCOME and ticket.run_id:
        facts.append(Fact(t("Reference to check in the other system"), idempotency_key(ticket.run_id), wide=True))
    if not ticket.resolved_at:
        if any(not actors.is_person(stub.channel) for stub in threads.posts_of(tx, ticket, Kind.TICKET_STUB)):
            small_print.append(t("Replies in this thread are passed on to the channel where they asked."))
        elif actors.is_person(ticket.requester):
            small_print.append(t("Replies in this thread are passed on to them, under your name."))
    return Notice(
        subject(ticket) if ticket.shared else "",
        title=title,
        facts=facts,
        lines=_standing(ticket),
        warnings=[explain_signal(Signal.from_json(signal), to_requester=False) for signal in ticket.signals],
        small_print=[*small_print, _reference(ticket)],
        buttons=[] if ticket.resolved_at else _staffs_buttons(tx, ticket),
    )


def for_requester(tx: Transaction, ticket: Ticket) -> Notice:
    """Return the requester's post, which always says what was shared and with whom."""
    audience = threads.audience(tx, ticket)
    if audience and ticket.group:
        return _followed(ticket, audience)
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
    lines, buttons = _standing(ticket), []
    if audience and not ticket.resolved_at:
        lines.append(Line(t("Their replies will appear in this thread, and you can answer here.")))
        if _has_files(ticket):
            words = t("They can open your files only if they can see the conversation where you attached them.")
            lines.append(Line(words))
        buttons = [] if ticket.shared else [Button(t("Share"), Press(TicketAction.SHARE, ticket.id), "primary")]
        if ticket.cause != Cause.UNKNOWN_OUTCOME:
            buttons.append(_resolve(ticket, t("No longer needed")))
    return Notice(
        text,
        title=t("I've asked a person to help") if audience else None,
        facts=restored(ticket.matter).facts,
        lines=lines,
        small_print=[_reference(ticket)],
        buttons=buttons,
    )


def _followed(ticket: Ticket, audience: Part) -> Notice:
    """Return the requester's post of a group's ticket, which is also their receipt."""
    text, small_print = status(ticket), [_reference(ticket)]
    if not ticket.resolved_at:
        text = t("It is now with {audience}. {status}", audience=audience, status=text)
        small_print.insert(0, t("Their replies will appear in this thread, and you can answer here."))
    return Notice(text, title=subject(ticket) or None, facts=restored(ticket.matter).facts[1:], small_print=small_print)


def news(ticket: Ticket, facts: Sequence[Fact] = ()) -> Notice:
    """Return the reply that tells the requester how a group's ticket now stands."""
    return Notice(status(ticket), title=subject(ticket) or None, facts=facts)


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
    if any(ticket.claimed_by for ticket in tickets):
        count = plural("Reminder: {count} ticket is overdue.", "Reminder: {count} tickets are overdue.", len(tickets))
    else:
        count = plural(
            "Reminder: {count} ticket is unclaimed.", "Reminder: {count} tickets are unclaimed.", len(tickets)
        )
    return Notice(count, lines=_capped([Line(_summary(ticket), [_claim(ticket)]) for ticket in tickets]))


def waiting(tickets: Sequence[Ticket], page: slice = slice(None)) -> Notice:
    """Return a person's own list. It quotes only tickets that they have been shown: their own and their groups'."""
    count = plural("{count} ticket is waiting for you.", "{count} tickets are waiting for you.", len(tickets))
    return Notice(count, lines=_capped([_in_own_list(ticket) for ticket in tickets[page]]))


def _in_own_list(ticket: Ticket) -> Line:
    if ticket.group:  # with one button, which keeps a long queue to a block for each line
        button = _resolve(ticket, t("Resolve")) if ticket.claimed_by else _claim(ticket)
        return Line(t("{first} {second}", first=_opened(ticket), second=subject(ticket)), [button])
    if ticket.claimed_by:
        return Line(_summary(ticket), _ways_to_resolve(ticket))
    return Line(_opened(ticket), [_claim(ticket)])


def freed(ticket: Ticket, claimer: str) -> Notice:
    words = t("{who} is not here to answer, so a ticket needs someone else.", who=actors.mention(claimer))
    return Notice(words, lines=[Line(_summary(ticket), [_claim(ticket)])])


def resolved(ticket: Ticket, by: str) -> Notice:
    words = t("{who} has resolved this, so replies here are no longer passed on.", who=actors.mention(by))
    return Notice(words, small_print=[subject(ticket) or _reference(ticket)])


def ask_for_outcome(ticket: Ticket) -> Notice:
    words = t("Ticket {id} is resolved. Did it go through? Until someone says, it counts as if it did.", id=ticket.id)
    return Notice(words, buttons=_ways_to_resolve(ticket))


def ask_button(messages: Sequence[InboxItem]) -> Button:
    """Return the button that opens a ticket for these messages."""
    return Button(t("Ask a person"), Press(TicketAction.ASK, ",".join(str(item.id) for item in messages)))


def run_to_carry_out(tx: Transaction, ticket: Ticket) -> Run | None:
    """Return the ticket's run, if it was handed over for its level and staff can see what it would do.

    Another agent has been told no by now, and no longer waits.
    """
    is_shown = ticket.shared and restored(ticket.matter).facts
    if ticket.run_id and ticket.cause in (Cause.LEVEL, Cause.DRAFT) and is_shown and actors.is_person(ticket.requester):
        return tx.session.get(Run, ticket.run_id)
    return None


def status(ticket: Ticket) -> Part:
    if ticket.resolved_at and ticket.resolved_by:
        who, when = actors.mention(ticket.resolved_by), Moment(ticket.resolved_at)
        match ticket.outcome:
            case Outcome.CARRIED_OUT:
                return t("{who} asked Steward to carry it out, {when}.", who=who, when=when)
            case Outcome.HAPPENED:
                return t("It went through. Checked by {who}, {when}.", who=who, when=when)
            case Outcome.DID_NOT_HAPPEN:
                return t("It did not go through. Checked by {who}, {when}.", who=who, when=when)
            case Outcome.DECLINED:
                return t("{who} said that it cannot be done, {when}.", who=who, when=when)
            case Outcome.CANCELLED:
                return t("Cancelled by {who}, {when}.", who=who, when=when)
        if ticket.group:
            return t("Done by {who}, {when}.", who=who, when=when)
        if ticket.resolved_by == ticket.requester:  # who may not have shared their name
            return t("Closed by the person it was opened for, {when}.", when=when)
        return t("Resolved by {who}, {when}.", who=who, when=when)
    if ticket.claimed_at and ticket.claimed_by:
        who = actors.mention(ticket.claimed_by)
        if ticket.claimed_for:
            return t("With {who}, who covers for {away}.", who=who, away=actors.mention(ticket.claimed_for))
        return t("Claimed by {who}, {when}.", who=who, when=Moment(ticket.claimed_at))
    return t("Nobody has claimed this yet.")


def progress(ticket: Ticket) -> Part:
    """Return which group has an open ticket, and whether someone has claimed it."""
    return t("It is now with {audience}. {status}", audience=ticket.group or "", status=status(ticket))


def _standing(ticket: Ticket) -> list[Line]:
    """Return why the ticket was opened, where nothing else on it says so, and who has it or closed it."""
    why = None if ticket.resolved_at else EXPLANATIONS.get(ticket.cause)
    return [Line(line) for line in (why, (ticket.claimed_by or ticket.resolved_at) and status(ticket)) if line]


def subject(ticket: Ticket) -> Part:
    """Return what the ticket is about, or nothing once that has been erased."""
    facts = restored(ticket.matter).facts
    if not facts:
        return ""
    return facts[0].value if ticket.group else t("{label}: {value}", label=facts[0].label, value=facts[0].value)


def _has_files(ticket: Ticket) -> bool:
    return any(fact.label == ATTACHED for fact in restored(ticket.matter).facts)


def _opened(ticket: Ticket) -> Part:
    return t("Ticket {id}, opened {when}.", id=ticket.id, when=Moment(ticket.created_at))


def _summary(ticket: Ticket) -> Part:
    """Return the ticket as one line of a list for staff. A group's channel has the details in one post only."""
    line, about = _opened(ticket), ticket.shared and subject(ticket)
    if ticket.group:
        about = t("{kind}, for {who}.", kind=ticket.scenario or "", who=actors.mention(ticket.requester))
    for more in (ticket.claimed_by and status(ticket), about):
        line = t("{first} {second}", first=line, second=more) if more else line
    return line


def _capped(lines: list[Line]) -> list[Line]:
    rest = len(lines) - MOST_LINES
    return [*lines[:MOST_LINES], Line(t("And {count} more.", count=rest))] if rest > 0 else lines


def _staffs_buttons(tx: Transaction, ticket: Ticket) -> list[Button]:
    buttons = [_claim(ticket)] if ticket.reminders or not ticket.claimed_by else []
    if run := run_to_carry_out(tx, ticket):
        buttons.append(Button(t("Carry it out"), Press(TicketAction.CARRY_OUT, f"{ticket.id}:{run.version}")))
    return [*buttons, *_ways_to_resolve(ticket)]


def _ways_to_resolve(ticket: Ticket) -> list[Button]:
    if ticket.group:
        return [_resolve(ticket, t("Resolve")), Button(t("It can't be done"), Press(TicketAction.DECLINE, ticket.id))]
    if ticket.cause != Cause.UNKNOWN_OUTCOME:
        return [_resolve(ticket, t("Resolve"))]
    labels = {Outcome.HAPPENED: t("It went through"), Outcome.DID_NOT_HAPPEN: t("It did not go through")}
    return [Button(label, Press(TicketAction.RESOLVE, f"{ticket.id}:{outcome}")) for outcome, label in labels.items()]


def _claim(ticket: Ticket) -> Button:
    return Button(t("Take over") if ticket.claimed_by else t("Claim"), Press(TicketAction.CLAIM, ticket.id), "primary")


def _resolve(ticket: Ticket, label: Part) -> Button:
    return Button(label, Press(TicketAction.RESOLVE, ticket.id))


def _reference(ticket: Ticket) -> Part:
    if ticket.run_id and ticket.shared:
        return t("Ticket {id}, for run {run}.", id=ticket.id, run=ticket.run_id)
    return t("Ticket {id}.", id=ticket.id)
