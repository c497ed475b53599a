"""Chooses the language and time zone in which a post is written."""

from contextlib import suppress

from bot.contract import actors, refusals
from bot.locale import Reader
from bot.runtime import groups, people
from bot.runtime.steward import Steward, Transaction
from models.outbox import Post

LARGEST_AUDIENCE = 50  # a larger one gets the office's language, since each profile takes a call to Slack


def learn_audience(steward: Steward, post: Post) -> None:
    """Fetch the readers' profiles, since an approver may never have spoken to Steward. An outage is ignored."""
    with steward.read() as tx:
        audience = _audience(tx, post)
    with suppress(refusals.DirectoryDown):
        for user_id in audience:
            people.refresh(steward, user_id)


def reader_of(tx: Transaction, post: Post) -> Reader:
    """Return a reader with the audience's language and time zone where they all agree, and else the office's."""
    audience = [people.actor(tx, user_id) for user_id in _audience(tx, post)]
    audience = [person for person in audience if person.is_served] or audience
    languages, zones = {person.language for person in audience}, {person.zone for person in audience}
    return Reader(
        audience[0].language if len(languages) == 1 else tx.config.language,
        audience[0].zone if len(zones) == 1 else tx.config.zone,
        tx.now,
        name_zone=len(zones) != 1,
        name_of=people.by_name(tx),
    )


def _audience(tx: Transaction, post: Post) -> list[str]:
    if actors.is_person(person := post.reader or post.channel):
        return [person]
    names = [name for name, group in tx.config.groups.items() if group.channel == post.channel]
    members = list(dict.fromkeys(member for name in names for member in groups.members(tx, name)))
    return members if len(members) <= LARGEST_AUDIENCE else []
