"""Records each version of `steward.yml`, so that it is audited and told once, however many processes see it."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from sqlmodel import select

from bot.config import changes
from bot.config.changes import Change, Value, Values
from bot.config.terms import USER_ID
from bot.contract.actors import STEWARD
from bot.contract.notices import Line, Notice
from bot.locale import Listing, Mention, Part, t
from bot.messaging import outbox
from bot.runtime import audit
from bot.runtime.steward import Transaction
from models.operations import StoredConfig

VERSIONS_KEPT = 20
MOST_LINES, MOST_AUDITED = 15, 100
MOST_ITEMS, MOST_CHARACTERS = 10, 100  # of one value


@dataclass(frozen=True)
class Version:
    """The file as one process found it: with its values, or else with the problems for which it was refused."""

    values: Values
    problems: Sequence[str] = ()

    @property
    def fingerprint(self) -> str:
        return changes.digest((sorted(self.values.items()), self.problems))


def problems(tx: Transaction) -> list[str]:
    """Return why the saved file is not in force, which is nothing if it is."""
    return list(tx.session.exec(select(StoredConfig.problems)).first() or ())


def record(tx: Transaction, version: Version, previous: Version | None, held: Collection[str] = ()) -> bool:
    """Audit the version and tell the admins, or return False if another process has.

    `previous` is what this process saw last. If its file lags, it comes to versions that are stored after that one.
    `held` names the keys that wait for a restart.
    """
    stored = tx.session.exec(select(StoredConfig)).first() or _begin(tx, previous or version)
    places = [place for place, one in enumerate(stored.versions) if previous and one == previous.fingerprint]
    if version.fingerprint in stored.versions[max(places, default=-1) :]:
        return False
    if version.problems:
        audit.record(tx, STEWARD, "config.refused", problems=version.problems[:MOST_AUDITED])
        outbox.tell_admins(tx, _refusal(version.problems))
    else:
        changed = changes.between(stored.settings, version.values)
        listed = [_for_audit(change) for change in changed[:MOST_AUDITED]]
        audit.record(tx, STEWARD, "config.changed" if changed else "config.mended", count=len(changed), changes=listed)
        notice = _news(changed, held, is_mended=bool(stored.problems))
        for admin in dict.fromkeys([*stored.admins, *tx.config.admins]):
            outbox.send(tx, outbox.Address(admin), notice)
        stored.settings, stored.admins = version.values, [*tx.config.admins]
    stored.versions, stored.problems = [*stored.versions, version.fingerprint][-VERSIONS_KEPT:], [*version.problems]
    return True


def _begin(tx: Transaction, running: Version) -> StoredConfig:
    admins = list(running.values.get("admins", ()))
    tx.session.add(stored := StoredConfig(settings=running.values, admins=admins, versions=[running.fingerprint]))
    return stored


def _refusal(found: Sequence[str]) -> Notice:
    text = t("The saved settings cannot be used, so the earlier ones stay in force. Mend them before Steward restarts.")
    return Notice(text, lines=[Line(problem) for problem in found[:MOST_LINES]], small_print=_rest(found))


def _news(changed: Sequence[Change], held: Collection[str], *, is_mended: bool) -> Notice:
    text = t("The settings are mended, and in force.") if is_mended else t("Steward's settings have changed.")
    waiting = [t("A change to {keys} takes effect only when Steward restarts.", keys=_listing(held))] if held else []
    lines = [Line(_sentence(change)) for change in changed[:MOST_LINES]]
    return Notice(text, lines=lines, warnings=waiting, small_print=_rest(changed))


def _sentence(change: Change) -> Part:
    key, before, after = change
    if change.is_hidden:
        return t("{key} has changed. Its value is not shown.", key=key)
    if before is None:
        return t("{key} is now set to {after}.", key=key, after=_listing(after or []))
    if after is None:
        return t("{key} is no longer set. It was {before}.", key=key, before=_listing(before))
    if isinstance(before, list) and isinstance(after, list) and (differing := {*before} ^ {*after}):
        added, removed = (_listing([one for one in value if one in differing]) for value in (after, before))
        return t("{key}: added {added}; removed {removed}.", key=key, added=added, removed=removed)
    return t("{key} was {before}, and is now {after}.", key=key, before=_listing(before), after=_listing(after))


def _listing(value: str | Iterable[str]) -> Part:
    items = [value] if isinstance(value, str) else list(value)
    shown: list[Part] = [Mention(one) if _is_member_id(one) else _clipped(one) for one in items[:MOST_ITEMS]]
    if rest := len(items) - len(shown):
        shown.append(t("{count} more", count=rest))
    return Listing(shown) if shown else t("none")


def _is_member_id(text: str) -> bool:
    return bool(re.fullmatch(USER_ID, text)) and not text.isalpha()  # as USD and UTC are


def _for_audit(change: Change) -> dict[str, Value | None]:
    key, before, after = change
    if change.is_hidden:
        return {"key": key}
    if isinstance(before, list) and isinstance(after, list) and len(before) + len(after) > MOST_AUDITED:
        return {"key": key, "added": sorted({*after} - {*before}), "removed": sorted({*before} - {*after})}
    return change._asdict()


def _clipped(text: str) -> str:
    return text if len(text) <= MOST_CHARACTERS else f"{text[:MOST_CHARACTERS]}…"


def _rest(entries: Sequence[object]) -> list[Part]:
    return [t("And {count} more.", count=len(entries) - MOST_LINES)] if len(entries) > MOST_LINES else []
