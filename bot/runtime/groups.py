"""Says who is in a group, and who manages whom."""

from collections.abc import Sequence
from contextlib import suppress

from bot.contract.refusals import DirectoryDown
from bot.runtime import people
from bot.runtime.steward import Steward, Transaction
from models.people import Person


def members(tx: Transaction, group: str) -> Sequence[str]:
    """Return the member IDs of a group, as they stand now."""
    return tx.config.group(group).members


def manager_of(tx: Transaction, user_id: str) -> str | None:
    """Return the person's manager, unless they have none who could decide for them."""
    manager = _named_manager(tx, user_id)
    return manager if manager and manager != user_id and people.actor(tx, manager).is_served else None


def refresh_manager(steward: Steward, user_id: str) -> None:
    """Ask whether the person's manager is still there, since Slack does not say. Don't call it inside a write."""
    with steward.read() as tx:
        manager = _named_manager(tx, user_id)
    if manager:
        with suppress(DirectoryDown):
            people.refresh(steward, manager)


def _named_manager(tx: Transaction, user_id: str) -> str | None:
    person = tx.session.get(Person, user_id)
    return person.manager if person else None
