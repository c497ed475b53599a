"""Says who is in a group, who manages whom, and who covers for whom. It reads only config and the database.

`bot.workflow.memberships` stores what Slack says of addresses and user groups. Member IDs alone cost no query.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from sqlalchemy import Row, bindparam
from sqlmodel import col, select

from bot.config.schema import Config, Group
from bot.policy.scenarios import ScenarioRules
from bot.runtime import people
from bot.runtime.steward import Transaction
from models.people import MemberList, Person

LISTS = select(MemberList.source, MemberList.members, MemberList.trusted_until)
COVERS = select(Person.id, Person.cover).where(col(Person.away_until) > bindparam("now"))


def members(tx: Transaction, group: str) -> Sequence[str]:
    """Return the member IDs of a group, as far as they are known."""
    return _members(tx, tx.config.group(group))


def is_known(tx: Transaction, group: str) -> bool:
    """Return whether Slack has answered for all of the group. Until it has, a small group is not taken for one."""
    return all(source in _lists(tx) for source in tx.config.group(group).sources)


def is_in_doubt(tx: Transaction, group: str) -> bool:
    """Return whether some of the group may be unable to decide, because Slack does not say who they are."""
    return not is_known(tx, group) or bool(unconfirmed(tx, [group]))


def unconfirmed(tx: Transaction, names: Iterable[str]) -> set[str]:
    """Return those who are in these groups only by a list that Slack has not confirmed lately."""
    doubted, sure = set[str](), set[str]()
    for group in map(tx.config.group, names):
        listed = _lists(tx).get(group.usergroup) if group.usergroup else None
        if listed and listed.trusted_until <= tx.now:
            doubted.update(listed.members)
            group = group.model_copy(update={"usergroup": None})
        sure.update(_members(tx, group))
    return doubted - sure


def resolved_config(tx: Transaction) -> Config:
    """Return the config with member IDs in place of its groups' addresses and user groups."""
    if not tx.config.member_sources:
        return tx.config
    if ("groups", "config") not in tx.cache:
        groups = {name: one.model_copy(update={"members": _members(tx, one)}) for name, one in tx.config.groups.items()}
        tx.cache["groups", "config"] = tx.config.model_copy(update={"groups": groups})
    return cast(Config, tx.cache["groups", "config"])


def rules(tx: Transaction, scenario: str) -> ScenarioRules:
    """Return the scenario's rules, with today's members of the groups that may ask."""
    found = tx.registry.rules(scenario)
    if found.requesters is None or not tx.config.member_sources:
        return found
    return replace(found, requesters=resolved_config(tx).people_in(tx.config.scenarios[scenario].requester_names))


def manager_of(tx: Transaction, user_id: str) -> str | None:
    """Return the person's manager, unless they have none who could decide for them."""
    manager = named_manager(tx, user_id)
    return manager if manager and manager != user_id and people.actor(tx, manager).is_served else None


def named_manager(tx: Transaction, user_id: str) -> str | None:
    """Return the manager from the import, or else from the person's profile if the office has chosen that."""
    person = people.stored(tx, user_id)
    return cast(str | None, person.manager or (person.profile_manager if tx.config.manager_field else None))


def covers(tx: Transaction) -> Mapping[str, str]:
    """Return everyone who is away, each with their cover."""
    if ("groups", "covers") not in tx.cache:
        tx.cache["groups", "covers"] = {away: cover for away, cover in tx.execute(COVERS, now=tx.now) if cover}
    return cast(Mapping[str, str], tx.cache["groups", "covers"])


def _members(tx: Transaction, group: Group) -> tuple[str, ...]:
    if not (sources := group.sources):
        return group.members
    listed = (member for source in sources if source in _lists(tx) for member in _lists(tx)[source].members)
    return tuple(dict.fromkeys([*(member for member in group.members if member not in sources), *listed]))


def _lists(tx: Transaction) -> Mapping[str, Row[*tuple[Any, ...]]]:
    """Return the lists that Slack has given, by address or user group."""
    if ("groups", "lists") not in tx.cache:
        tx.cache["groups", "lists"] = {row.source: row for row in tx.execute(LISTS) if row.members is not None}
    return cast(Mapping[str, Row[*tuple[Any, ...]]], tx.cache["groups", "lists"])
