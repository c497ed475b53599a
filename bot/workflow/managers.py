"""Stores who manages whom. `bot.runtime.groups` reads it."""

from collections.abc import Mapping

from sqlmodel import select

from bot.contract.actors import STEWARD
from bot.runtime import audit
from bot.runtime.steward import Transaction
from bot.workflow import runs
from models.people import Person


def store(tx: Transaction, managers: Mapping[str, str | None]) -> None:
    """Set these people's managers, as an import does, and send their waiting requests to the new ones."""
    known = {person.id: person for person in tx.session.exec(select(Person))}
    changed = {}
    for user_id, manager in managers.items():
        person = known.get(user_id) or Person(id=user_id)
        if person.manager != manager:
            person.manager = changed[user_id] = manager
            tx.session.add(person)
    if changed:
        audit.record(tx, STEWARD, "managers_imported", managers=changed)
        runs.check_approvals(tx)
