"""Works out from today's config whom a group's ticket is with, and sends it to them."""

from sqlmodel import select

from bot.config.schema import ADMINS, Group
from bot.messaging import outbox, reminders
from bot.messaging.outbox import Address, Kind
from bot.runtime import groups
from bot.runtime.steward import Transaction
from models.outbox import Post
from models.tickets import Ticket

BACKUP_TOO, ADMINS_TOO = 1, 2  # a ticket's `reach`


def group_of(tx: Transaction, ticket: Ticket) -> Group:
    return tx.config.group(_names(tx, ticket)[0])


def members(tx: Transaction, ticket: Ticket) -> set[str]:
    """Return the members of the ticket's group, and of those that it has been escalated to."""
    return {member for name in _names(tx, ticket) for member in groups.members(tx, name)}


def may_handle(tx: Transaction, ticket: Ticket, user_id: str) -> bool:
    """Return whether this person may claim and close the ticket. One with no group is for whoever is shown it."""
    return ticket.group is None or user_id in tx.config.admins or user_id in members(tx, ticket)


def call(tx: Transaction, ticket: Ticket) -> list[str]:
    """Send a copy to each of the ticket's groups that was never sent one, and return where those go."""
    called = set(tx.session.exec(select(Post.channel).where(Post.about == ticket.id, Post.kind == Kind.TICKET)))
    new = [place for place in _places(tx, ticket) if place not in called]
    for place in new:
        outbox.enqueue(tx, Address(place), Kind.TICKET, ticket.id, requester=ticket.requester)
    return new


def is_at_work(tx: Transaction, ticket: Ticket, place: str) -> bool:
    """Return whether those who read the ticket in this place are at work now. A backup may be in another zone."""
    return reminders.calendar_of(tx, _places(tx, ticket).get(place, ticket.group)).is_open(tx.now)


def _places(tx: Transaction, ticket: Ticket) -> dict[str, str]:
    """Return where the ticket goes, and the group that it is for there."""
    places: dict[str, str] = {}
    for name in _names(tx, ticket):
        for place in [channel] if (channel := tx.config.group(name).channel) else groups.members(tx, name):
            places.setdefault(place, name)
    return places


def _names(tx: Transaction, ticket: Ticket) -> list[str]:
    """Return the groups that the ticket is with. The admins stand in for one that config no longer has."""
    first = ticket.group if ticket.group and ticket.group in tx.config.groups else ADMINS
    return [first, *filter(None, [tx.config.group(first).backup, ADMINS][: ticket.reach])]
