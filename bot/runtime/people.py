"""Looks up who is acting, and whether Steward serves them."""

import logging
from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import Any, cast
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from sqlalchemy import Row, SelectBase, bindparam
from sqlmodel import col, select

from bot.contract.actors import AGENT_PREFIX, Actor
from bot.contract.refusals import DirectoryDown, Refusal
from bot.locale import Reader, t
from bot.locale.catalogue import language_of
from bot.policy.permission import Mode
from bot.runtime.directory import Membership
from bot.runtime.steward import Steward, Transaction
from models.people import Person

PROFILE_LASTS = timedelta(minutes=15)
WITH_ID = select(Person).where(Person.id == bindparam("id"))

log = logging.getLogger(__name__)


def record(tx: Transaction, user_id: str) -> Person:
    """Return the person's row for changing, and add it if it is new."""
    tx.cache.clear()
    tx.session.add(person := tx.session.get(Person, user_id) or Person(id=user_id))
    return person


def actor(tx: Transaction, actor_id: str) -> Actor:
    """Return the actor as stored. The office's time zone and language fill in for what is not known."""
    if ("actor", actor_id) not in tx.cache:
        remember(tx, _actor(tx, stored(tx, actor_id)))
    return cast(Actor, tx.cache["actor", actor_id])


def remember(tx: Transaction, known: Actor) -> None:
    """Have this transaction use an actor that has been read already."""
    tx.cache["actor", known.id] = known


def refresh(steward: Steward, user_id: str) -> Actor:
    """Return the actor, asking the workspace first if the stored profile is old. Don't call it inside a write."""
    with steward.read() as tx:
        person = stored(tx, user_id)
        if person.fetched_at and tx.now - person.fetched_at < PROFILE_LASTS:
            return _actor(tx, person)
        try:
            profile = steward.directory.profile(user_id)
        except DirectoryDown:
            if not person.fetched_at:
                raise
            log.warning("using an old profile of %s", user_id)
            return _actor(tx, person)
    with steward.write(scope=f"person:{user_id}") as tx:
        person = record(tx, user_id)
        person.name, person.zone, person.locale = profile.name, profile.zone, profile.locale
        person.membership, person.fetched_at = profile.membership, tx.now
        return _actor(tx, person)


def admit(steward: Steward, user_id: str) -> Actor:
    """Return the actor behind a message, click or command, or refuse one whom Steward does not serve."""
    person = refresh(steward, user_id)
    if not person.is_served:
        raise Refusal(t("Steward serves only full members of this workspace."))
    return person


def is_bot(tx: Transaction, user_id: str) -> bool:
    return bool(stored(tx, user_id).membership == Membership.BOT)


def reader(tx: Transaction, person: Actor) -> Reader:
    """Return a reader that gives plain text in the person's language and time zone."""
    return Reader(person.language, person.zone, tx.now, name_of=by_name(tx))


def neutral_reader(tx: Transaction) -> Reader:
    """Return a reader for comparing words, which needs no query: English, the office's time zone, and ids for names."""
    return Reader("en", tx.config.zone, tx.now)


def by_name(tx: Transaction) -> Callable[[str], str]:
    """Return a function that gives a person's name by their id."""
    return lambda user_id: actor(tx, user_id).name


def stored(tx: Transaction, user_id: str) -> Person | Row[*tuple[Any, ...]]:
    """Return the person's row for reading, or the defaults if there is none."""
    return tx.cache.get(("person", user_id)) or tx.execute(WITH_ID, id=user_id).first() or Person(id=user_id)


def read_together(tx: Transaction, user_ids: Iterable[str] | SelectBase) -> None:
    """Read these people in one query, so that this transaction needs none for each."""
    for row in tx.execute(select(Person).where(col(Person.id).in_(user_ids))):
        tx.cache["person", row.id] = row


def _actor(tx: Transaction, person: Person | Row[*tuple[Any, ...]]) -> Actor:
    config = tx.config
    try:
        zone = ZoneInfo(person.zone) if person.zone else config.zone
    except ZoneInfoNotFoundError:
        zone = config.zone
    return Actor(
        id=person.id,
        name=person.name or person.id.removeprefix(AGENT_PREFIX),
        zone=zone,
        language=language_of(person.language or person.locale) or config.language,
        is_admin=person.id in config.admins,
        is_served=Membership(person.membership).is_served(config),
        mode=Mode(person.mode),
        has_left=person.membership == Membership.GONE,
        chose_language=person.language is not None,
    )
