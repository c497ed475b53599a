"""Runs one case in a temporary office, where only the model is real."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlmodel import col, select

from bot.agent.guards.evidence import Evidence, is_send_back
from bot.agent.llm.model import Block, Model, ModelDown, ModelRefused, Reply, of_type
from bot.agent.transcript import TranscriptMessage
from bot.config.schema import Config
from bot.contract.notices import Call
from bot.contract.refusals import Refusal
from bot.contract.tools import WriteTool
from bot.evaluation.cases import Case, SetupCall
from bot.evaluation.scoring import Outcome, ToolCall
from bot.playground.sample import COLLEAGUE, EMPLOYEE
from bot.runtime import people
from bot.testing.office import Office
from bot.workflow import requests
from models.conversations import Message, ModelCall
from models.runs import Run

LOCALES = {"en": "en-US", "zh-Hant": "zh-TW", "zh-Hans": "zh-CN"}
RETRY_SECONDS = (2, 10)  # before each further try
LONGEST_RETRY_SECONDS = 60


class CannotScore(Exception):
    """A case could not be run, for a reason that is not the model's fault."""


@dataclass
class RetryingModel:
    """Times a model, and waits out a brief outage. Steward would not retry, as the office's clock stands still."""

    model: Model
    error: str | None = None
    seconds: float = 0
    ended_turn: bool = False  # kept here, since Steward does not store an empty reply

    def reply(self, system: str, tools: Sequence[Block], messages: Sequence[Block], config: Config) -> Reply:
        pauses = iter(RETRY_SECONDS)
        while True:
            started = time.monotonic()
            try:
                reply = self.model.reply(system, tools, messages, config)
            except ModelRefused as refusal:
                self.error = f"the model's server refused the request ({refusal}); run `steward doctor`"
                raise
            except ModelDown as outage:
                if (pause := next(pauses, None)) is None:
                    self.error = f"the model did not answer ({outage}); run `steward doctor`"
                    raise
                time.sleep(min(max(pause, outage.retry_after_seconds), LONGEST_RETRY_SECONDS))
            else:
                self.seconds += time.monotonic() - started
                self.ended_turn = reply.stop_reason == "end_turn" and not of_type(reply.content, "tool_use")
                return reply


@contextmanager
def temporary_office(settings: Mapping[str, Any]) -> Iterator[Office]:
    """Open an office with none of the user's environment, so that it cannot reach their database, Slack or shop."""
    with TemporaryDirectory(prefix="steward-eval-") as folder, closing(Office(Path(folder))) as office:
        yield office.open_shop(**settings, router=False)


def tool_arguments(settings: Mapping[str, Any]) -> dict[str, list[str]]:
    """Return the names of the arguments of each tool that the model is offered."""
    with temporary_office(settings) as office:
        tools = office.steward.registry.tools.values()
    return {tool.name: list(tool.arguments.model_fields) for tool in tools if not tool.hidden}


def run_case(case: Case, model: Model, settings: Mapping[str, Any]) -> Outcome:
    retrying = RetryingModel(model)
    with temporary_office(settings) as office:
        office.process.services = replace(office.process.services, model=retrying)
        office.workspace.person(EMPLOYEE).locale = LOCALES[case.language]
        for number, given in enumerate(case.given):
            _make_setup_call(office, given, f"given:{number}")
        outcome = _converse(office, case, retrying)
        with office.steward.read() as tx:
            outcome.microdollars = sum(tx.session.exec(select(ModelCall.microdollars)))
            started = select(Run).where(col(Run.conversation_id).is_not(None)).order_by(col(Run.key))
            outcome.runs = [f"{run.tool}: {run.state}" for run in tx.session.exec(started)]
    if retrying.error:
        raise CannotScore(retrying.error)
    outcome.seconds = retrying.seconds
    return outcome


def _make_setup_call(office: Office, given: SetupCall, key: str) -> None:
    actor = people.admit(office.steward, EMPLOYEE if given.by == "person" else COLLEAGUE)
    try:
        requests.request(office.steward, actor, Call(given.tool, given.arguments), requests.Origin(key, confirmed=True))
    except Refusal as refusal:
        with office.steward.read() as tx:
            reason = replace(people.reader(tx, actor), language="en").read(refusal.reason)
        raise CannotScore(f"its `given` call of {given.tool} was refused: {reason}") from None
    office.work()


def _converse(office: Office, case: Case, retrying: RetryingModel) -> Outcome:
    """Play the case's earlier turns and its message, and return what the model did after that message."""
    for turn in case.before:
        if turn.say:
            office.say(EMPLOYEE, turn.say)
        elif cards := office.cards(EMPLOYEE):
            (office.approve if turn.press == "approve" else office.reject)(EMPLOYEE, cards[-1])
        else:
            return Outcome(aborted=f"brought no card to {turn.press}")
        if retrying.error:
            return Outcome()
    earlier = {message.item_id for message in _messages(office)}
    posts = office.say(EMPLOYEE, case.say)
    own = [message for message in _messages(office) if message.item_id not in earlier]
    calls = [
        ToolCall(result.name, result.arguments, isinstance(result.tool, WriteTool), result.failed)
        for result in Evidence.of(own, office.steward.registry).results
        if isinstance(result.arguments, dict)
    ]
    outcome = Outcome(calls, sent_back=any(map(is_send_back, own)), warned="⚠" in posts.words)
    if own and own[-1].role == "assistant":
        outcome.answer = "\n\n".join(block["text"].strip() for block in of_type(own[-1].content, "text"))
    elif retrying.ended_turn:
        outcome.answer = ""
    return outcome


def _messages(office: Office) -> list[TranscriptMessage]:
    with office.steward.read() as tx:
        stored = tx.session.exec(select(Message).order_by(col(Message.id)))
        return [TranscriptMessage(one.item_id, one.role, one.content) for one in stored]
