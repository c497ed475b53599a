"""A ticket's posts in Slack: a copy in each place where staff were called, and one for the requester."""

from sqlmodel import col, func, select

from bot.contract import actors
from bot.contract.notices import Notice
from bot.locale import Channel, Listing, Mention, Part
from bot.messaging import outbox
from bot.messaging.outbox import Address, Kind
from bot.runtime.steward import Transaction
from models.outbox import Post
from models.tickets import Ticket

SIDES = (Kind.TICKET, Kind.TICKET_STUB)


def posts_of(tx: Transaction, ticket: Ticket, *kinds: Kind) -> list[Post]:
    """Return the ticket's posts of these kinds, other than those that could not be delivered."""
    live = select(Post).where(Post.about == ticket.id, col(Post.kind).in_(kinds), col(Post.error).is_(None))
    return list(tx.session.exec(live.order_by(col(Post.id))))


def thread_of(post: Post) -> Address:
    return Address(post.channel, post.thread_ts or post.ts, post.reader)


def ticket_post_at(tx: Transaction, user_id: str, place: Address) -> Post | None:
    """Return an open ticket's post, if what this person writes in this place is a reply to it."""
    if place.thread_ts is None:
        return None
    roots = select(Post).where(
        col(Post.about).in_(select(Ticket.id).where(col(Ticket.resolved_at).is_(None))),
        col(Post.kind).in_(SIDES),
        func.coalesce(Post.thread_ts, Post.ts) == place.thread_ts,
    )
    here = (post for post in tx.session.exec(roots) if post.channel == place.channel)
    return next((post for post in here if post.reader in (None, user_id)), None)


def call_staff(tx: Transaction, ticket: Ticket) -> None:
    if tx.config.handoff_channel:
        outbox.enqueue(tx, Address(tx.config.handoff_channel), Kind.TICKET, ticket.id)
    else:
        call_admins(tx, ticket)


def call_admins(tx: Transaction, ticket: Ticket) -> list[str]:
    """Send a copy to each admin who was never sent one, and return those admins."""
    called = set(tx.session.exec(select(Post.channel).where(Post.about == ticket.id, Post.kind == Kind.TICKET)))
    admins = [admin for admin in tx.config.admins if admin != ticket.requester] or tx.config.admins
    new = [admin for admin in admins if admin not in called]
    for admin in new:
        outbox.enqueue(tx, Address(admin), Kind.TICKET, ticket.id)
    return new


def audience(tx: Transaction, ticket: Ticket) -> Part | None:
    """Return the channels and people that can see the ticket, if any."""
    places = [post.channel for post in posts_of(tx, ticket, Kind.TICKET)]
    return Listing([Mention(at) if actors.is_person(at) else Channel(at) for at in places]) if places else None


def tell_requester(tx: Transaction, ticket: Ticket, words: Part) -> None:
    for stub in posts_of(tx, ticket, Kind.TICKET_STUB):
        outbox.send(tx, thread_of(stub), Notice(words))
