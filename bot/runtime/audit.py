"""Writes the audit log, which records who did what."""

import logging

from bot.runtime.steward import Transaction
from models.audit import AuditEntry
from models.runs import Run

log = logging.getLogger(__name__)


def record(
    tx: Transaction,
    actor_id: str,
    action: str,
    run: Run | None = None,
    /,
    *,
    trace_id: str | None = None,
    **detail: object,
) -> None:
    """Add an entry to the audit log. `detail` takes ids, field names and numbers, never what somebody wrote."""
    run_id, trace_id = (run.id, run.trace_id) if run else (None, trace_id)
    tx.insert_later(
        AuditEntry, at=tx.now, actor=actor_id, action=action, run_id=run_id, trace_id=trace_id, detail=detail
    )
    log.info("%s by %s", action, actor_id, extra={"run_id": run_id, "trace_id": trace_id})
