"""A ticket's threads in Slack: one in each place where staff were called, and one for the requester.

Replies are passed between them. A reply is stored first, so it can wait for a thread, or for Share.
"""

import html
import re
from collections.abc import Iterator

from sqlalchemy import String, cast
from sqlmodel import col, select

from bot.contract import actors
from bot.contract.notices import Line, Notice
from bot.handoff import staff
from bot.locale import Channel, Link, Listing, Mention, Part, t
from bot.messaging import outbox
from bot.messaging.outbox import Address, Kind
from bot.runtime import people
from bot.runtime.steward import Transaction
from models.outbox import Post
from models.tickets import Ticket, TicketReply

SIDES = (Kind.TICKET, Kind.TICKET_STUB)
PIECE = 2500  # characters once escaped: what one post shows without shortening
ABOUT_FILES = t(
    "Slack opens a file only for those who can see the conversation where it was attached, and Steward makes no copy. "
    "If it does not open for you, ask its sender for it in a direct message."
)
MENTION = re.compile(r"<@([A-Z0-9]+)>")


def posts_of(tx: Transaction, ticket: Ticket, *kinds: Kind) -> list[Post]:
    """Return the ticket's posts of these kinds, other than those that could not be delivered.

    A direct message to someone who has since left the ticket's group is left out too, so that they hear no more of it.
    """
    live = select(Post).where(Post.about == ticket.id, col(Post.kind).in_(kinds), col(Post.error).is_(None))
    return [post for post in tx.session.exec(live.order_by(col(Post.id))).all() if not _has_left(tx, ticket, post)]


def _has_left(tx: Transaction, ticket: Ticket, post: Post) -> bool:
    return (
        post.kind == Kind.TICKET and actors.is_person(post.channel) and not staff.may_handle(tx, ticket, post.channel)
    )


def thread_of(post: Post) -> Address:
    return Address(post.channel, post.thread_ts or post.ts, post.reader)


def ticket_post_at(tx: Transaction, user_id: str, place: Address) -> tuple[Post, Ticket] | None:
    """Return a ticket and its post, if what this person writes in this place is a reply to it.

    Where one thread has several, it is the newest that is open.
    """
    if place.thread_ts is None:
        return None
    posts = (
        select(Post, Ticket)
        .join(Ticket, col(Ticket.id) == Post.about)
        .where(col(Post.kind).in_(SIDES), col(Post.error).is_(None))
        .order_by(col(Ticket.resolved_at).is_not(None), col(Post.id).desc())
    )
    starts_it = (col(Post.ts) == place.thread_ts) | (col(Post.thread_ts) == place.thread_ts)
    is_open = col(Post.about).in_(select(Ticket.id).filter_by(resolved_at=None))  # since parts have no index
    has_it_as_part = is_open & cast(Post.parts, String).contains(f'"{place.thread_ts}"')
    roots = (row for which in (starts_it, has_it_as_part) for row in tx.session.exec(posts.where(which)).all())
    here = ((post, ticket) for post, ticket in roots if post.channel == place.channel)
    return next(((post, ticket) for post, ticket in here if post.reader in (None, user_id)), None)


def call_admins(tx: Transaction, ticket: Ticket) -> list[str]:
    """Send a copy to each admin who was never sent one, and return those admins."""
    called = set(tx.session.exec(select(Post.channel).where(Post.about == ticket.id, Post.kind == Kind.TICKET)))
    admins = [admin for admin in tx.config.admins if admin != ticket.requester] or tx.config.admins
    new = [admin for admin in admins if admin not in called]
    for admin in new:
        outbox.enqueue(tx, Address(admin), Kind.TICKET, ticket.id, requester=ticket.requester)
    return new


def audience(tx: Transaction, ticket: Ticket) -> Part | None:
    """Return the channels and people that can see the ticket, if any."""
    places = [post.channel for post in posts_of(tx, ticket, Kind.TICKET)]
    return Listing([Mention(at) if actors.is_person(at) else Channel(at) for at in places]) if places else None


def tell_requester(tx: Transaction, ticket: Ticket, notice: Notice) -> None:
    for stub in posts_of(tx, ticket, Kind.TICKET_STUB):
        outbox.send(tx, thread_of(stub), notice)


def tell_of_audience(tx: Transaction, ticket: Ticket) -> None:
    """Tell the requester who has the ticket, now that more people do."""
    if readers := audience(tx, ticket):
        words = t("So that it reaches someone, your ticket is now with {audience}.", audience=readers)
        tell_requester(tx, ticket, Notice(words))


def catch_up(tx: Transaction, ticket: Ticket) -> None:
    """Put each reply, once, into every thread that exists by now and may have it."""
    roots = [post for post in posts_of(tx, ticket, *SIDES) if post.ts]
    for reply in replies(tx, ticket):
        for root in roots:
            if reply.staff_post_id is None:
                is_for_it = root.kind == Kind.TICKET and ticket.shared
            else:
                is_for_it = root.id != reply.staff_post_id
            if is_for_it and root.id and root.id not in reply.relayed_to:
                reply.relayed_to = [*reply.relayed_to, root.id]
                for notice in _notices(tx, reply):
                    outbox.send(tx, thread_of(root), notice)


def replies(tx: Transaction, ticket: Ticket) -> list[TicketReply]:
    return list(tx.session.exec(select(TicketReply).filter_by(ticket_id=ticket.id).order_by(col(TicketReply.id))))


def _notices(tx: Transaction, reply: TicketReply) -> Iterator[Notice]:
    text = MENTION.sub(lambda mention: f"@{people.actor(tx, mention[1]).name}", reply.text)
    who = actors.mention(reply.author)
    for piece in _pieces(text):
        yield Notice(t("{who}: {text}", who=who, text=piece))
    if reply.files:
        links = [Line(Link(file["url"], file["label"])) for file in reply.files]
        yield Notice(t("{who} attached:", who=who), lines=links, small_print=[ABOUT_FILES])


def _pieces(text: str) -> Iterator[str]:
    piece, size = "", 0
    for word in re.findall(r"\S{1,200}|\s", text):
        length = len(html.escape(word))
        if size + length > PIECE:
            yield piece
            piece, size = "", 0
        piece, size = piece + word, size + length + word.startswith(">")  # which is kept from opening a quotation
    if piece.strip():
        yield piece
