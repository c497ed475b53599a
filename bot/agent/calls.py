"""Makes one tool call for the person, whoever chose it, and describes its outcome for the model."""

import json
import logging
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from typing import Any, TypeAlias

from pydantic_core import to_jsonable_python

from bot.agent import answers, corrections, repeats, signals
from bot.agent.inbox_job import InboxJob
from bot.contract.notices import Call
from bot.contract.refusals import Failure, Refusal
from bot.contract.tools import Answer, ReadTool
from bot.locale import Reader, Text, t
from bot.runtime.steward import LeaseLost
from bot.workflow import commit, outcomes, requests, runs
from bot.workflow.requests import Origin
from models.db.database import DatabaseDown
from models.runs import Run, State

Outcome: TypeAlias = Answer | Run | Refusal
MOST_CHARACTERS = 8000
STAMP = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d(:[\d.]+)?(Z|[+-]\d\d:\d\d)")
WAITS_FOR = {State.AWAIT_CONFIRMATION: "the person's confirmation", State.AWAIT_APPROVAL: "an approver"}

log = logging.getLogger(__name__)


def perform(
    job: InboxJob, call: Call, key: str, *, reason: str = "", replaces: str | None = None, read_untrusted: bool = False
) -> Outcome:
    """Make the call and return its outcome. With the same key, a resumed job finds the run that it started before."""
    try:
        tool = job.steward.registry.tool(call.tool)
        job.conversation.private |= tool.private or bool(tool.secrets(call.arguments))
        if isinstance(tool, ReadTool):
            return _look_up(job, tool, call, key)
        run = _request(job, call, key, reason, replaces, read_untrusted)
    except Refusal as refusal:
        return refusal
    except Failure as failure:
        job.exchange.tool_failures += 1
        return Refusal(failure.reason)
    except (LeaseLost, DatabaseDown):
        raise  # the tool is not at fault
    except Exception:
        log.exception("%s failed", call.tool, extra={"trace_id": job.item.trace_id})
        job.exchange.tool_failures += 1
        return Refusal(t("That didn't work, because of a fault in Steward or a system that it asks. Nothing was done."))
    return _execute_if_approved(job, run)


def _look_up(job: InboxJob, tool: ReadTool[Any], call: Call, key: str) -> Answer:
    job.save_if_behind()
    origin = Origin(key, trace_id=job.item.trace_id, said_at=job.item.sent_at, files=job.files)
    try:
        return _scored(job, requests.look_up(job.steward, job.actor, tool, call.arguments, origin))
    except requests.LeftToPeople:
        with job.write() as tx:
            answers.leave_to_people(tx, job, tool)
        raise


def _request(job: InboxJob, call: Call, key: str, reason: str, replaces: str | None, read_untrusted: bool) -> Run:
    """Start the call's run in one of the job's own writes, so that it is stored with the reply that asked for it."""
    with job.steward.read() as tx:
        if job.is_resumed and (run := requests.find(tx, key)):
            return run
        again = repeats.asked_again(tx, job)
        background = (
            signals.background_of(again) if again else signals.background(tx, job, read_untrusted=read_untrusted)
        )
        origin = Origin(
            key,
            answer_to=job.answer_to,
            conversation_id=job.conversation.id,
            trace_id=job.item.trace_id,
            said_at=job.item.sent_at,
            files=background.files,
            forwarded=background.forwarded,
            texts=background.texts,
            signals=background.signals,
            model_reason=reason,
            guessed=job.is_guessed,
            replaces=replaces or corrections.replaced_by(tx, job, call),
        )
        proposed = requests.propose_call(tx, job.actor, call, origin)
    with job.write() as tx:
        return requests.start_run(tx, proposed)


def _scored(job: InboxJob, answer: Answer) -> Answer:
    if answer.retrieval_score is not None:
        job.exchange.best_score = max(answer.retrieval_score, job.exchange.best_score or 0)
    return answer


def _execute_if_approved(job: InboxJob, run: Run) -> Run:
    """Carry out a run that needs nobody's yes, so that the result can say how it ended."""
    if run.state in runs.UNDER_WAY:
        commit.execute(job.steward, run.id)
        with job.steward.read() as tx:
            run = tx.session.get_one(Run, run.id)
    if run.state is State.FAILED:
        job.exchange.tool_failures += 1
    return run


def describe(outcome: Outcome, reader: Reader, most: int = MOST_CHARACTERS) -> str:
    """Return the outcome as JSON for the model."""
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
    """Return the data as JSON of at most this length, by visibly shortening its lists and texts."""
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
