"""The controls that change while Steward runs: levels set from Slack, the ceiling, the stop switch and the breaker."""

from typing import Any

from sqlalchemy import Row, bindparam
from sqlmodel import col, select, update

from bot.config.terms import Level
from bot.contract.actors import STEWARD
from bot.contract.notices import Button, Notice, RunCommand
from bot.locale import t
from bot.messaging import outbox
from bot.policy.levels import ControlState
from bot.runtime import audit
from bot.runtime.steward import Transaction
from bot.workflow.runs import WAITING
from models.controls import WHOLE_OFFICE, Control
from models.outbox import Post
from models.runs import Run

IN_FORCE = select(Control).where((col(Control.name) == WHOLE_OFFICE) | (col(Control.name) == bindparam("scenario")))


def state_of(tx: Transaction, scenario: str) -> ControlState:
    """Return the level, ceiling and switches that apply to the scenario now."""
    rows = _in_force(tx, scenario)

    def level(name: str) -> Level:
        row = rows.get(name)
        return Level(row.level) if row and row.level is not None else configured_level(tx, name)

    def stopped(name: str) -> bool:
        return name in rows and rows[name].stopped

    return ControlState(level(scenario), level(WHOLE_OFFICE), stopped(WHOLE_OFFICE), stopped(scenario))


def configured_level(tx: Transaction, name: str) -> Level:
    return tx.config.autonomy.ceiling if name == WHOLE_OFFICE else tx.registry.rules(name).level


def cleared_level(tx: Transaction, scenario: str) -> Level:
    """Return the highest level that was configured or reviewed. One admin alone may go back up to it."""
    row = tx.session.get(Control, scenario)
    return Level(max(configured_level(tx, scenario), (row and row.reviewed_level) or 0))


def control(tx: Transaction, name: str) -> Control:
    """Return the row for a scenario or for the whole office, and add it if it is new."""
    tx.cache.clear()
    row = tx.session.get(Control, name) or Control(name=name)
    tx.session.add(row)
    return row


def set_level(tx: Transaction, name: str, level: Level, by: str, *, reviewed_by: str | None = None) -> None:
    """Set a scenario's level, or the ceiling if the name is `WHOLE_OFFICE`."""
    row = control(tx, name)
    before = configured_level(tx, name) if row.level is None else Level(row.level)
    row.level, row.configured_level = level, configured_level(tx, name)
    if reviewed_by:
        row.reviewed_level = max(level, row.reviewed_level or 0)
    action = "ceiling.set" if name == WHOLE_OFFICE else "level.set"
    audit.record(tx, by, action, scenario=name, before=before.name, after=level.name, reviewed_by=reviewed_by)
    redraw_open_cards(tx, name)


def stop(tx: Transaction, name: str, by: str) -> bool:
    """Stop Steward from acting alone in a scenario or in the whole office. Return False if it was stopped."""
    row = control(tx, name)
    if row.stopped:
        return False
    row.stopped = True
    audit.record(tx, by, "stopped", scenario=name)
    redraw_open_cards(tx, name)
    return True


def resume(tx: Transaction, name: str, by: str) -> bool:
    """End a stop, and restart the waiting runs' deadlines. Return False if it was not stopped."""
    row = control(tx, name)
    if not row.stopped:
        return False
    row.stopped, row.errors_in_a_row = False, 0
    audit.record(tx, by, "resumed", scenario=name)
    waiting = col(Run.state).in_(WAITING) & ((col(Run.scenario) == name) | (name == WHOLE_OFFICE))
    tx.session.exec(update(Run).where(waiting).values(deadline=None, due_at=Run.stale_at))
    redraw_open_cards(tx, name)
    return True


def count_commit(tx: Transaction, scenario: str, *, failed: bool) -> None:
    """Count a commit for the breaker, which stops the scenario after too many failures in a row."""
    if not tx.registry.rules(scenario).governed:
        return
    if not failed:
        if (stored := _in_force(tx, scenario).get(scenario)) and stored.errors_in_a_row:
            control(tx, scenario).errors_in_a_row = 0
        return
    row = control(tx, scenario)
    row.errors_in_a_row += 1
    if row.errors_in_a_row >= tx.config.autonomy.breaker_errors and stop(tx, scenario, STEWARD):
        text = t(
            "{scenario} failed {count} times in a row, so Steward now asks before it acts there, until you resume it.",
            scenario=scenario,
            count=row.errors_in_a_row,
        )
        outbox.tell_admins(tx, Notice(text, buttons=[Button(t("Resume"), RunCommand(f"resume {scenario}"))]))


def yield_to_config(tx: Transaction) -> None:
    """Drop each level that was set from Slack, if the configured level has changed since."""
    for row in tx.session.exec(select(Control).where(col(Control.level).is_not(None))).all():
        known = row.name == WHOLE_OFFICE or row.name in tx.registry.scenarios
        if known and row.configured_level != (level := configured_level(tx, row.name)):
            row.level = row.configured_level = row.reviewed_level = None
            audit.record(tx, STEWARD, "level.configured", scenario=row.name, after=level.name)


def _in_force(tx: Transaction, scenario: str) -> dict[str, Row[*tuple[Any, ...]]]:
    """Return the rows of the scenario and of the whole office, by name. They are read once in a transaction."""
    if ("controls", scenario) not in tx.cache:
        tx.cache["controls", scenario] = {row.name: row for row in tx.execute(IN_FORCE, scenario=scenario)}
    return dict(tx.cache["controls", scenario])


def redraw_open_cards(tx: Transaction, name: str) -> None:
    """Update the cards, since what they say will happen if nobody answers may have changed."""
    waiting = select(Run.id).where(col(Run.state).in_(WAITING), (col(Run.scenario) == name) | (name == WHOLE_OFFICE))
    outbox.redraw_where(tx, col(Post.about).in_(waiting), background=True)
