"""Who is acting, and whether Steward serves them."""

import logging
from datetime import timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from bot.contract.actors import AGENT_PREFIX, Actor
from bot.contract.refusals import DirectoryDown, Refusal
from bot.locale import Markup, Reader, t
from bot.locale.catalogue import language_of
from bot.policy.permission import Mode
from bot.runtime.directory import Membership
from bot.runtime.steward import Steward, Transaction
from models.people import Person

PROFILE_LASTS = timedelta(minutes=15)

log = logging.getLogger(__name__)


def record(tx: Transaction, user_id: str) -> Person:
    """The person's row, to be changed. It is made if need be."""
    person = tx.session.get(Person, user_id) or Person(id=user_id)
    tx.session.add(person)
    return person


def actor(tx: Transaction, actor_id: str) -> Actor:
    """From what is stored, with the office's zone and language for what is not."""
    return _actor(tx, _stored(tx, actor_id))


def refresh(steward: Steward, user_id: str) -> Actor:
    """Like `actor`, asking the workspace first if what is stored is old. Not for use inside a write."""
    with steward.read() as tx:
        person = _stored(tx, user_id)
        if person.fetched_at and tx.now - person.fetched_at < PROFILE_LASTS:
            return _actor(tx, person)
        try:
            profile = steward.directory.profile(user_id)
        except DirectoryDown:
            if not person.fetched_at:
                raise
            log.warning("using an old profile of %s", user_id)
            return _actor(tx, person)
    with steward.write(scope=user_id) as tx:
        person = record(tx, user_id)
        person.name, person.zone, person.locale = profile.name, profile.zone, profile.locale
        person.membership, person.fetched_at = profile.membership, tx.now
        return _actor(tx, person)


def admit(steward: Steward, user_id: str) -> Actor:
    """The door that every message, click and command comes through."""
    person = refresh(steward, user_id)
    if not person.is_served:
        raise Refusal(t("Steward serves only full members of this workspace."))
    return person


def reader(tx: Transaction, person: Actor) -> Reader:
    """Reads plain text as that person would see it."""
    return Reader(person.language, person.zone, tx.now, markup=by_name(tx))


def by_name(tx: Transaction) -> Markup:
    """Plain text, in which a mention is the person's name."""
    return Markup(lambda user_id: actor(tx, user_id).name)


def _stored(tx: Transaction, user_id: str) -> Person:
    return tx.session.get(Person, user_id) or Person(id=user_id)


def _actor(tx: Transaction, person: Person) -> Actor:
    config = tx.config
    try:
        zone = ZoneInfo(person.zone) if person.zone else config.zone
    except ZoneInfoNotFoundError:
        zone = config.zone
    served = person.membership == Membership.MEMBER or (person.membership == Membership.GUEST and config.allow_guests)
    return Actor(
        id=person.id,
        name=person.name or person.id.removeprefix(AGENT_PREFIX),
        zone=zone,
        language=language_of(person.locale) or config.language,
        is_admin=person.id in config.admins,
        is_served=served,
        mode=Mode(person.mode),
        has_left=person.membership == Membership.GONE,
    )
