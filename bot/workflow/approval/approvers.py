"""Works out from today's config who may approve a run, and sends them its card."""

from dataclasses import dataclass
from datetime import timedelta
from enum import IntEnum

from sqlmodel import col, select

from bot.config.schema import ADMINS
from bot.messaging import outbox
from bot.messaging.outbox import Address, Kind
from bot.runtime.steward import Transaction
from bot.workflow.runs import STEP_OF
from models.outbox import Post
from models.people import Person
from models.runs import Run, State

URGENT_WITHIN = timedelta(hours=1)  # of the moment at which a request lapses


class EscalationLevel(IntEnum):
    """How far a run's approval has been widened beyond its own group."""

    GROUP = 0
    BACKUP = 1
    ADMINS = 2


@dataclass(frozen=True)
class Approvers:
    """Who may approve a run. Each member has a seat, which a cover may fill while they are away."""

    groups: list[str]
    seats: set[str]
    covers: dict[str, str]  # a seat whose holder is away, and who fills it
    quorum: int
    channels: list[str]

    def seat_of(self, user_id: str) -> str | None:
        """Return the seat that this person fills. It is one at most, so that nobody makes a quorum alone."""
        if user_id in self.seats:
            return user_id
        return min((seat for seat, cover in self.covers.items() if cover == user_id), default=None)


def for_run(tx: Transaction, run: Run) -> Approvers:
    """Return the scenario's group without the requester, widened by escalation or while too few are left."""
    config, rules = tx.config, tx.registry.rules(run.scenario)
    first = rules.approvers or run.proposal.get("approvers")
    first = first if first in config.groups else ADMINS
    groups: list[str] = []
    seats: set[str] = set()
    channels: list[str] = []
    for reach, name in zip(EscalationLevel, (first, config.group(first).backup, ADMINS), strict=True):
        if name is None or name in groups or (reach > run.reach and len(seats) >= rules.quorum):
            continue
        group = config.group(name)
        if members := [member for member in group.members if member != run.requester]:
            groups.append(name)
            seats.update(members)
            channels += [group.channel] if group.channel else members
    away = tx.session.exec(select(Person).where(col(Person.id).in_(seats), col(Person.away_until) > tx.now))
    covers = {person.id: person.cover for person in away if person.cover and person.cover != run.requester}
    if first == ADMINS and not rules.governed:  # in governing Steward, only an admin may cover for an admin
        covers = {seat: cover for seat, cover in covers.items() if cover in config.admins}
    return Approvers(groups, seats, covers, rules.quorum, list(dict.fromkeys([*channels, *covers.values()])))


def open_cards(tx: Transaction, run: Run) -> list[Post]:
    """Return the copies of the card for the decision that the run is waiting on."""
    posts = tx.session.exec(select(Post).where(Post.about == run.id, Post.kind == Kind.CARD))
    return [post for post in posts if is_open(run, post)]


def is_open(run: Run, card: Post) -> bool:
    """Return whether this card is for the decision that the run is waiting on."""
    return card.content == {"step": STEP_OF.get(run.state), "decision": run.decision}


def post_card(tx: Transaction, run: Run, to: Address, *, background: bool = False) -> None:
    content = {"step": STEP_OF[run.state], "decision": run.decision}
    requester = run.requester if run.state is State.AWAIT_APPROVAL else None
    is_urgent = bool(requester and run.stale_at and run.stale_at <= tx.now + URGENT_WITHIN)
    outbox.enqueue(tx, to, Kind.CARD, run.id, content, background=background, requester=requester, is_urgent=is_urgent)


def call_approvers(tx: Transaction, run: Run, *, background: bool = False) -> list[str]:
    """Send the card to all who may decide and have no copy. Return the channels that had one already."""
    have_one = {card.channel: card.error is None for card in open_cards(tx, run)}
    channels = for_run(tx, run).channels
    for channel in channels:
        if channel not in have_one:
            post_card(tx, run, Address(channel), background=background)
    return [channel for channel in channels if have_one.get(channel)]
