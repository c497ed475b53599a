"""Who has a ticket. It stays with whoever claimed it only while they are there to answer."""

from sqlmodel import col, select

from bot.contract import actors
from bot.contract.actors import STEWARD, Actor
from bot.contract.refusals import Refusal
from bot.handoff import actions, staff, threads, views
from bot.locale import t
from bot.messaging import outbox
from bot.messaging.outbox import Address, Kind
from bot.runtime import groups
from bot.runtime.directory import Membership
from bot.runtime.steward import Transaction
from models.people import Person
from models.tickets import Ticket


def claim(tx: Transaction, ticket_id: str, person: Actor) -> None:
    ticket = actions.still_open(tx, ticket_id)
    actions.check_staff(tx, person, ticket)
    check_claimable(ticket, person)
    if ticket.claimed_by != person.id:
        _give(tx, ticket, person.id)
        actions.changed(tx, ticket, person.id, "ticket_claimed")
        if ticket.group and person.id != ticket.requester:
            threads.tell_requester(tx, ticket, views.news(ticket))


def check_claimable(ticket: Ticket, person: Actor) -> None:
    """Refuse a ticket that someone else has, unless they have let it become overdue."""
    if ticket.claimed_by and ticket.claimed_by != person.id and not ticket.reminders:
        raise Refusal(t("{who} has already claimed this ticket.", who=actors.mention(ticket.claimed_by)))


def hand_on_all(tx: Transaction, user_id: str) -> None:
    """Hand on every ticket of a person who is going away."""
    for ticket in tx.session.exec(select(Ticket).filter_by(claimed_by=user_id, resolved_at=None)).all():
        hand_on(tx, ticket)


def hand_on(tx: Transaction, ticket: Ticket) -> None:
    """If the claimer is away, has left or is out of its group, give the ticket to their cover, or else free it."""
    claimer = tx.session.get(Person, ticket.claimed_by) if ticket.claimed_by else None
    if claimer is None or _can_answer(tx, ticket, claimer):
        return
    cover = tx.session.get(Person, claimer.cover) if claimer.cover and _is_away(tx, claimer) else None
    if cover and cover.id != ticket.requester and _can_answer(tx, ticket, cover) and _is_named_in_config(tx, cover.id):
        _give(tx, ticket, cover.id, instead_of=ticket.claimed_for or claimer.id)
        actions.changed(tx, ticket, STEWARD, "ticket_handed_on", to=cover.id)
        if all(copy.channel != cover.id for copy in threads.posts_of(tx, ticket, Kind.TICKET)):
            outbox.enqueue(tx, Address(cover.id), Kind.TICKET, ticket.id, requester=ticket.requester)
            threads.tell_of_audience(tx, ticket)
        return
    _give(tx, ticket, None)
    actions.changed(tx, ticket, STEWARD, "ticket_freed")
    for copy in threads.posts_of(tx, ticket, Kind.TICKET):  # an updated post notifies nobody
        if copy.channel != claimer.id:
            outbox.send(tx, Address(copy.channel), views.freed(ticket, claimer.id))


def hand_back(tx: Transaction, user_id: str) -> None:
    """Give a person who is back the tickets that their cover has not resolved."""
    covered = select(Ticket).where(Ticket.claimed_for == user_id, col(Ticket.resolved_at).is_(None))
    for ticket in tx.session.exec(covered).all():
        _give(tx, ticket, user_id)
        actions.changed(tx, ticket, STEWARD, "ticket_handed_on", to=user_id)


def _give(tx: Transaction, ticket: Ticket, user_id: str | None, *, instead_of: str | None = None) -> None:
    ticket.claimed_by, ticket.claimed_for, ticket.claimed_at = user_id, instead_of, tx.now if user_id else None
    actions.restart_deadline(tx, ticket)


def _can_answer(tx: Transaction, ticket: Ticket, person: Person) -> bool:
    is_there = Membership(person.membership).is_full(tx.config) and not _is_away(tx, person)
    return is_there and staff.may_handle(tx, ticket, person.id)


def _is_away(tx: Transaction, person: Person) -> bool:
    return person.away_until is not None and person.away_until > tx.now


def _is_named_in_config(tx: Transaction, user_id: str) -> bool:
    """Return whether this is an admin or a member of a group. Anyone can be a cover, but a ticket is for staff."""
    return user_id in tx.config.admins or any(user_id in groups.members(tx, name) for name in tx.config.groups)
