"""Makes one call of a tool for the person, whether the router, a button or the model chose it."""

import logging
from typing import Any, TypeAlias

from sqlalchemy.exc import OperationalError

from bot.agent import doubts, signals
from bot.agent.errand import Errand
from bot.locale import t
from bot.workflow import commit, requests, runs
from bot.workflow.contract import Answer, ReadTool
from bot.workflow.notices import Call
from bot.workflow.refusals import Refusal
from bot.workflow.requests import Origin
from bot.workflow.steward import LeaseLost
from models.runs import Run, State

Outcome: TypeAlias = Answer | Run | Refusal

log = logging.getLogger(__name__)


def perform(
    errand: Errand, call: Call, key: str, *, reason: str = "", replaces: str | None = None, read_untrusted: bool = False
) -> Outcome:
    """Safe to repeat with the same key. What it adds to the errand's tally is stored with the errand's next write."""
    try:
        tool = errand.steward.toolbox.tool(call.tool)
        errand.conversation.private |= tool.private or bool(tool.secrets(call.arguments))
        if isinstance(tool, ReadTool):
            return _look_up(errand, tool, call, key)
        origin = _origin(errand, key, reason, replaces, read_untrusted)
        run = requests.request(errand.steward, errand.actor, call, origin)
    except Refusal as refusal:
        return refusal
    except (LeaseLost, OperationalError):
        raise  # no verdict on the tool
    except Exception:
        log.exception("%s failed", call.tool, extra={"trace_id": errand.item.trace_id})
        errand.exchange.tool_failures += 1
        return Refusal(t("That didn't work, because of a fault in Steward or a system that it asks. Nothing was done."))
    return _advanced(errand, run)


def _look_up(errand: Errand, tool: ReadTool[Any], call: Call, key: str) -> Answer:
    origin = Origin(key, trace_id=errand.item.trace_id, said_at=errand.item.sent_at, files=errand.files)
    try:
        return _scored(errand, requests.look_up(errand.steward, errand.actor, tool, call.arguments, origin))
    except requests.LeftToPeople:
        with errand.write() as tx:
            doubts.leave_to_people(tx, errand, tool)
        raise


def _origin(errand: Errand, key: str, reason: str, replaces: str | None, read_untrusted: bool) -> Origin:
    with errand.steward.read() as tx:
        background = signals.background(tx, errand, read_untrusted=read_untrusted)
    return Origin(
        key,
        answer_to=errand.answer_to,
        conversation_id=errand.conversation.id,
        trace_id=errand.item.trace_id,
        said_at=errand.item.sent_at,
        files=background.files,
        texts=background.texts,
        signals=background.signals,
        model_reason=reason,
        replaces=replaces,
        lease=errand.lease,
    )


def _scored(errand: Errand, answer: Answer) -> Answer:
    if answer.retrieval_score is not None:
        errand.exchange.best_score = max(answer.retrieval_score, errand.exchange.best_score or 0)
    return answer


def _advanced(errand: Errand, run: Run) -> Run:
    """A run that may act alone does so now, so that the result can say how it ended."""
    if run.state in runs.UNDER_WAY:
        commit.advance(errand.steward, run.id)
        with errand.steward.read() as tx:
            run = tx.session.get_one(Run, run.id)
    if run.state is State.FAILED:
        errand.exchange.tool_failures += 1
    return run
