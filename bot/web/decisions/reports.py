"""An agent's report of how an approved action went."""

from typing import Literal

from pydantic import ConfigDict, Field

from bot.contract import actors
from bot.messaging import outbox
from bot.runtime import audit
from bot.runtime.steward import Transaction
from bot.sdk import Arguments, Part, t
from bot.workflow import runs
from models.runs import Run


class Report(Arguments):
    model_config = ConfigDict(defer_build=False)  # as FastAPI needs

    outcome: Literal["succeeded", "failed"]
    note: str = Field("", max_length=1000, description="Shown on the card.")


def report_of(run: Run) -> Report | None:
    stored = runs.receipt_of(run).data.get("report") if run.receipt else None
    return Report.model_validate(stored) if stored else None


def record(tx: Transaction, run: Run, report: Report) -> None:
    """Store a report, and show it on the card in place of any earlier one. The audit log keeps both."""
    if report == report_of(run):
        return
    run.receipt = {**(run.receipt or {}), "data": {"report": report.model_dump()}}
    runs.set_remark(run, _remark(run, report))
    audit.record(tx, run.requester, "reported", run, outcome=report.outcome)
    outbox.redraw(tx, run.id)


def _remark(run: Run, report: Report) -> Part:
    who = actors.mention(run.requester)
    if report.outcome == "failed":
        return t("⚠ {who} reports that it failed. {note}", who=who, note=report.note)
    return t("{who} reports that it succeeded. {note}", who=who, note=report.note)
