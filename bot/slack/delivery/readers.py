"""Chooses the language and time zone in which a post is written."""

from contextlib import suppress

from bot.contract import actors, refusals
from bot.locale import Reader
from bot.runtime import people
from bot.runtime.steward import Steward, Transaction
from models.outbox import Post


def learn_audience(steward: Steward, post: Post) -> None:
    """Fetch the readers' profiles, since an approver may never have spoken to Steward. An outage is ignored."""
    with suppress(refusals.DirectoryDown):
        for user_id in _audience(steward, post):
            people.refresh(steward, user_id)


def reader_of(tx: Transaction, post: Post) -> Reader:
    """Return a reader with the audience's language and time zone where they all agree, and else the office's."""
    audience = [people.actor(tx, user_id) for user_id in _audience(tx.steward, post)]
    audience = [person for person in audience if person.is_served] or audience
    languages, zones = {person.language for person in audience}, {person.zone for person in audience}
    return Reader(
        audience[0].language if len(languages) == 1 else tx.config.language,
        audience[0].zone if len(zones) == 1 else tx.config.zone,
        tx.now,
        name_zone=len(zones) != 1,
        name_of=people.by_name(tx),
    )


def _audience(steward: Steward, post: Post) -> list[str]:
    if actors.is_person(person := post.reader or post.channel):
        return [person]
    groups = [group for group in steward.config.groups.values() if group.channel == post.channel]
    return list(dict.fromkeys(member for group in groups for member in group.members))
