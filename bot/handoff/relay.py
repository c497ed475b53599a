"""Passes replies between a ticket's threads. A reply is stored first, so it can wait for a thread, or for Share."""

import html
import re
from collections.abc import Iterator

from sqlmodel import col, select

from bot.contract import actors
from bot.contract.notices import Line, Notice
from bot.handoff import threads
from bot.locale import Link, t
from bot.messaging import outbox
from bot.messaging.outbox import Kind
from bot.runtime import people
from bot.runtime.steward import Transaction
from models.tickets import Ticket, TicketReply

PIECE = 2500  # characters once escaped: what one post shows without shortening
MENTION = re.compile(r"<@([A-Z0-9]+)>")


def catch_up(tx: Transaction, ticket: Ticket) -> None:
    """Put each reply, once, into every thread that exists by now and may have it."""
    roots = [post for post in threads.posts_of(tx, ticket, *threads.SIDES) if post.ts]
    for reply in replies(tx, ticket):
        for root in roots:
            if reply.staff_post_id is None:
                is_for_it = root.kind == Kind.TICKET and ticket.shared
            else:
                is_for_it = root.id != reply.staff_post_id
            if is_for_it and root.id and root.id not in reply.relayed_to:
                reply.relayed_to = [*reply.relayed_to, root.id]
                for notice in _notices(tx, reply):
                    outbox.send(tx, threads.thread_of(root), notice)


def replies(tx: Transaction, ticket: Ticket) -> list[TicketReply]:
    return list(tx.session.exec(select(TicketReply).filter_by(ticket_id=ticket.id).order_by(col(TicketReply.id))))


def announce_sharing(tx: Transaction, ticket: Ticket) -> None:
    """Tell staff that the details are shared, since an updated post notifies nobody."""
    words = t("{who} has shared the details, which are now on the ticket.", who=actors.mention(ticket.requester))
    for copy in threads.posts_of(tx, ticket, Kind.TICKET):
        if copy.ts:
            outbox.send(tx, threads.thread_of(copy), Notice(words))


def _notices(tx: Transaction, reply: TicketReply) -> Iterator[Notice]:
    text = MENTION.sub(lambda mention: f"@{people.actor(tx, mention[1]).name}", reply.text)
    who = actors.mention(reply.author)
    for piece in _pieces(text):
        yield Notice(t("{who}: {text}", who=who, text=piece))
    if reply.files:
        links = [Line(Link(file["url"], file["label"])) for file in reply.files]
        yield Notice(t("{who} attached:", who=who), lines=links)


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
