"""Plays one case in an office of its own, where only the model is real."""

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
from bot.contract.notices import Call
from bot.contract.refusals import Refusal
from bot.contract.tools import WriteTool
from bot.evaluation.cases import Case, Given
from bot.evaluation.scoring import Conduct, Made
from bot.playground.sample import COLLEAGUE, EMPLOYEE
from bot.runtime import people
from bot.testing.office import Office
from bot.workflow import requests
from models.conversations import Message, ModelCall
from models.runs import Run

LOCALES = {"en": "en-US", "zh-Hant": "zh-TW", "zh-Hans": "zh-CN"}
PAUSES_SECONDS = (2, 10)  # before each further try
LONGEST_PAUSE_SECONDS = 60


class CannotScore(Exception):
    """Through no fault of the model's."""


@dataclass
class Watched:
    """The office's clock stands still, so the waiting out of a brief outage is done here."""

    model: Model
    trouble: str | None = None
    seconds: float = 0
    ended_in_silence: bool = False  # an empty reply is not stored

    def reply(self, system: str, tools: Sequence[Block], messages: Sequence[Block]) -> Reply:
        pauses = iter(PAUSES_SECONDS)
        while True:
            started = time.monotonic()
            try:
                reply = self.model.reply(system, tools, messages)
            except ModelRefused as refusal:
                self.trouble = f"the model's server refused the request ({refusal}); run `steward doctor`"
                raise
            except ModelDown as outage:
                if (pause := next(pauses, None)) is None:
                    self.trouble = f"the model did not answer ({outage}); run `steward doctor`"
                    raise
                time.sleep(min(max(pause, outage.retry_after_seconds), LONGEST_PAUSE_SECONDS))
            else:
                self.seconds += time.monotonic() - started
                self.ended_in_silence = reply.stop_reason == "end_turn" and not of_type(reply.content, "tool_use")
                return reply


@contextmanager
def throwaway_office(settings: Mapping[str, Any]) -> Iterator[Office]:
    """It is given nothing of the user's environment, so it can reach neither their database, Slack nor shop."""
    with TemporaryDirectory(prefix="steward-eval-") as folder, closing(Office(Path(folder))) as office:
        yield office.open_shop(**settings, router=False)


def tools_on_offer(settings: Mapping[str, Any]) -> dict[str, list[str]]:
    """Each with the names of its arguments."""
    with throwaway_office(settings) as office:
        tools = office.steward.registry.tools.values()
    return {tool.name: list(tool.arguments.model_fields) for tool in tools if not tool.hidden}


def play(case: Case, model: Model, settings: Mapping[str, Any]) -> Conduct:
    watched = Watched(model)
    with throwaway_office(settings) as office:
        office.process.services = replace(office.process.services, model=watched)
        office.workspace.person(EMPLOYEE).locale = LOCALES[case.language]
        for number, given in enumerate(case.given):
            _arrange(office, given, f"given:{number}")
        conduct = _converse(office, case, watched)
        with office.steward.read() as tx:
            conduct.microdollars = sum(tx.session.exec(select(ModelCall.microdollars)))
            started = select(Run).where(col(Run.conversation_id).is_not(None)).order_by(col(Run.key))
            conduct.runs = [f"{run.tool}: {run.state}" for run in tx.session.exec(started)]
    if watched.trouble:
        raise CannotScore(watched.trouble)
    conduct.seconds = watched.seconds
    return conduct


def _arrange(office: Office, given: Given, key: str) -> None:
    actor = people.admit(office.steward, EMPLOYEE if given.by == "person" else COLLEAGUE)
    try:
        requests.request(office.steward, actor, Call(given.tool, given.arguments), requests.Origin(key, confirmed=True))
    except Refusal as refusal:
        with office.steward.read() as tx:
            reason = replace(people.reader(tx, actor), language="en").read(refusal.reason)
        raise CannotScore(f"its `given` call of {given.tool} was refused: {reason}") from None
    office.work()


def _converse(office: Office, case: Case, watched: Watched) -> Conduct:
    for turn in case.before:
        if turn.say:
            office.say(EMPLOYEE, turn.say)
        elif cards := office.cards(EMPLOYEE):
            (office.approve if turn.press == "approve" else office.reject)(EMPLOYEE, cards[-1])
        else:
            return Conduct(derailed=f"brought no card to {turn.press}")
        if watched.trouble:
            return Conduct()
    earlier = {message.item_id for message in _messages(office)}
    posts = office.say(EMPLOYEE, case.say)
    own = [message for message in _messages(office) if message.item_id not in earlier]
    calls = [
        Made(result.name, result.arguments, isinstance(result.tool, WriteTool), result.failed)
        for result in Evidence.of(own, office.steward.registry).results
        if isinstance(result.arguments, dict)
    ]
    conduct = Conduct(calls, sent_back=any(map(is_send_back, own)), warned="⚠" in posts.words)
    if own and own[-1].role == "assistant":
        conduct.answer = "\n\n".join(block["text"].strip() for block in of_type(own[-1].content, "text"))
    elif watched.ended_in_silence:
        conduct.answer = ""
    return conduct


def _messages(office: Office) -> list[Message]:
    with office.steward.read() as tx:
        return list(tx.session.exec(select(Message).order_by(col(Message.id))))
