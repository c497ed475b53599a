"""Puts the outcome of a call into compact JSON for the model."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from typing import Any

from pydantic_core import to_jsonable_python

from bot.agent.calls import Outcome
from bot.locale import Reader, Text
from bot.workflow import outcomes, runs
from bot.workflow.contract import Answer
from bot.workflow.refusals import Refusal
from models.runs import Run, State

MOST_CHARACTERS = 8000
STAMP = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d(:[\d.]+)?(Z|[+-]\d\d:\d\d)")
WAITS_FOR = {State.AWAIT_CONFIRMATION: "the person's confirmation", State.AWAIT_APPROVAL: "an approver"}


def describe(outcome: Outcome, reader: Reader, most: int = MOST_CHARACTERS) -> str:
    match outcome:
        case Answer():
            return compact(outcome.data, reader, most)
        case Refusal():
            return compact({"error": reader.read(outcome.reason), **outcome.data}, reader, most)
        case Run():
            return compact(_of_run(outcome, reader), reader, most)


def is_error(outcome: Outcome) -> bool:
    return isinstance(outcome, Refusal) or (isinstance(outcome, Run) and outcome.state in (State.DENIED, State.FAILED))


def compact(data: object, reader: Reader, most: int = MOST_CHARACTERS) -> str:
    """What is too long has its lists and texts shortened, visibly, and stays valid JSON."""
    plain, room = _plain(data, reader), most
    text = _dump(plain)
    while len(text) > most and room:
        room = room * 3 // 4
        text = _dump(_shortened(plain, room))
    return text


def _of_run(run: Run, reader: Reader) -> dict[str, Any]:
    if run.state is State.SUCCEEDED:
        receipt = runs.receipt_of(run)
        return {"status": "done", "run": run.id, "receipt": reader.read(receipt.text), "data": receipt.data}
    proposal = runs.proposal_of(run)
    about = {"run": run.id, "proposal": reader.read(proposal.recommendation)}
    if run.state in runs.WAITING:
        anomalies = {"anomalies": [reader.read(part) for part in proposal.anomalies]} if proposal.anomalies else {}
        return {"status": "waiting", "for": WAITS_FOR[run.state], **about, **anomalies}
    if run.state in runs.UNDER_WAY:
        return {"status": "under_way", **about}
    why = " ".join(reader.read(part) for part in (outcomes.status(run), runs.remark_of(run)) if part)
    return {"status": "not_done", **about, "why": why}


def _plain(value: object, reader: Reader) -> object:
    match value:
        case Text():
            return reader.read(value)
        case Mapping():
            return {str(key): _plain(inner, reader) for key, inner in value.items()}
        case list() | tuple():
            return [_plain(inner, reader) for inner in value]
        case str() if STAMP.fullmatch(value):
            with suppress(ValueError, OverflowError):
                return datetime.fromisoformat(value).astimezone(reader.zone).isoformat(timespec="minutes")
            return value
        case str() | int() | float() | None:
            return value
        case _:
            return _plain(to_jsonable_python(value), reader)


def _shortened(value: object, room: int) -> object:
    entries = room // 40
    match value:
        case str() if len(value) > room + 100:
            return value[: room + 100] + "… (cut short)"
        case list():
            rest = [f"… {len(value) - entries} more left out"] if len(value) > entries else []
            return [_shortened(inner, room) for inner in value[:entries]] + rest
        case dict():
            kept = {key: _shortened(inner, room) for key, inner in list(value.items())[: room // 10 + 20]}
            return kept | ({"…": f"{len(value) - len(kept)} more left out"} if len(kept) < len(value) else {})
        case _:
            return value


def _dump(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
