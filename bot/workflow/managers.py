"""Stores who manages whom. `bot.runtime.groups` reads it."""

from collections.abc import Mapping
from contextlib import suppress

from sqlmodel import insert, select, update

from bot.contract.actors import STEWARD, is_person
from bot.contract.refusals import DirectoryDown
from bot.runtime import audit, groups, people
from bot.runtime.steward import Steward, Transaction
from bot.workflow import runs
from models.people import Person


def store(tx: Transaction, managers: Mapping[str, str | None]) -> None:
    """Set these people's managers, as an import does, and send their waiting requests to the new ones."""
    known = dict(tx.session.exec(select(Person.id, Person.manager)).all())
    changed = {user_id: manager for user_id, manager in managers.items() if manager != known.get(user_id)}
    # In bulk, since an object for each of thousands of people would hold up every other write for seconds.
    if new := [{"id": user_id, "manager": changed[user_id]} for user_id in changed if user_id not in known]:
        tx.session.exec(insert(Person), params=new)
    if old := [{"id": user_id, "manager": changed[user_id]} for user_id in changed if user_id in known]:
        tx.session.exec(update(Person), params=old)
    if changed:
        tx.cache.clear()
        audit.record(tx, STEWARD, "managers_imported", managers=changed)
        runs.check_approvals(tx)


def refresh(steward: Steward, user_id: str) -> None:
    """Ask who the person's manager is, and whether they are still there. Don't call it inside a write.

    If Slack cannot be asked, the last answer stands.
    """
    if is_person(user_id) and (field := steward.config.manager_field):
        with suppress(DirectoryDown):
            _read_profile(steward, user_id, field)
    with steward.read() as tx:
        manager = groups.named_manager(tx, user_id)
    if manager:
        with suppress(DirectoryDown):
            people.refresh(steward, manager)


def _read_profile(steward: Steward, user_id: str, field: str) -> None:
    with steward.read() as tx:
        seen = tx.session.get(Person, user_id) or Person(id=user_id)
        if seen.manager or (seen.profile_manager_at and tx.now - seen.profile_manager_at < people.PROFILE_LASTS):
            return
    manager = steward.directory.person_in_profile(user_id, field)
    with steward.write() as tx:
        person = people.record(tx, user_id)
        if manager != person.profile_manager:
            audit.record(tx, STEWARD, "manager_read", user=user_id, manager=manager, before=person.profile_manager)
            runs.check_approvals(tx, requester=user_id)
        person.profile_manager, person.profile_manager_at = manager, tx.now
