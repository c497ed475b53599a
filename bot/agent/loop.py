"""The model's turns on one request. Each step starts from what is stored, so it can resume anywhere."""

import logging
import time
from collections.abc import Callable
from http import HTTPStatus

from bot.agent import answers, budget, setbacks, text_calls, waiting
from bot.agent.errand import Errand
from bot.agent.instructions import instructions_for
from bot.agent.model import Model, ModelDown, ModelRefused, Reply, of_type
from bot.agent.tool_use import ToolUse
from bot.agent.transcript import THINKING, Transcript
from bot.locale import t
from bot.workflow.steward import Transaction

SOUND_STOPS = ("tool_use", "end_turn", "stop_sequence", "pause_turn")
LOOK_UP_EVERY_SECONDS = 5.0  # from waiting on the model, to see to later messages
SLOW_AFTER_SECONDS = 25.0

log = logging.getLogger(__name__)


class Loop:
    def __init__(self, errand: Errand, model: Model, words: str, meanwhile: Callable[[], None]) -> None:
        """Opens the request with `words`, unless it is open already. `meanwhile` is called while a reply is slow."""
        self.errand, self.model, self.meanwhile = errand, model, meanwhile
        self.instructions = instructions_for(errand.steward.toolbox, errand.steward.config)
        with errand.write(is_scoped=True) as tx:
            self.transcript = Transcript(tx, errand)
            self.transcript.bind_to(self.instructions.fingerprint)
            if errand.holds_transcript:
                self.transcript.catch_up(tx)
            else:
                errand.begin_transcript(tx)
                self.transcript.open(tx, words, budget.wrap_up_notice(errand.exchange, tx.config.budget))

    def run(self) -> None:
        errand = self.errand
        try:
            while errand.holds_transcript:
                self._step()
        except ModelDown as outage:
            log.warning("the model is down: %s", outage, extra={"trace_id": errand.item.trace_id})
            with errand.write() as tx:
                setbacks.postpone(tx, errand, outage.retry_after_seconds)
                if errand.holds_transcript:
                    setbacks.ask_for_patience(tx, errand)
        except ModelRefused as refusal:
            log.error("the model's service refused a request: %s", refusal, extra={"trace_id": errand.item.trace_id})
            with errand.write() as tx:
                self._refused(tx, refusal.status)

    def _step(self) -> None:
        if self.transcript.unanswered_calls:
            ToolUse(self.errand, self.transcript, self.instructions).run()
        elif budget.is_spent(self.errand.exchange, self.errand.steward.config.budget):
            with self.errand.write() as tx:
                answers.stop_at_budget(tx, self.errand)
        else:
            started = time.monotonic()
            reply = self._ask()
            goes_on = reply.stop_reason == "tool_use" and bool(of_type(reply.content, "tool_use"))
            with self.errand.write(is_scoped=goes_on) as tx:  # an ending may open a ticket
                budget.charge(tx, self.errand, reply.usage, time.monotonic() - started)
                self._take(tx, reply)

    def _ask(self) -> Reply:
        """A model that hangs holds up nothing that can do without it."""
        started = time.monotonic()

        def look_up() -> None:
            if time.monotonic() - started >= SLOW_AFTER_SECONDS and not self.errand.exchange.told_to_wait:
                with self.errand.write() as tx:
                    setbacks.ask_for_patience(tx, self.errand)
            self.meanwhile()

        with waiting.meanwhile(look_up, every_seconds=LOOK_UP_EVERY_SECONDS):
            return self.model.reply(self.instructions.system, self.instructions.tools, self.transcript.for_model())

    def _take(self, tx: Transaction, reply: Reply) -> None:
        if reply.stop_reason not in SOUND_STOPS:
            answers.break_off(tx, self.errand, self.transcript, reply.stop_reason)
            return
        # The API won't take back a blank text, nor a message that is left empty once its thinking is stripped.
        content = [block for block in reply.content if block["type"] != "text" or block["text"].strip()]
        if tx.config.text_tool_calls and reply.stop_reason != "pause_turn":
            content = text_calls.understand(content, self.instructions.tools)
        if any(block["type"] not in THINKING for block in content):
            self.transcript.append(tx, "assistant", content)
        if reply.stop_reason != "pause_turn" and not of_type(content, "tool_use"):
            text = "\n\n".join(block["text"].strip() for block in of_type(content, "text"))
            answers.conclude(tx, self.errand, self.transcript, text)

    def _refused(self, tx: Transaction, status: int) -> None:
        if status in (HTTPStatus.BAD_REQUEST, HTTPStatus.REQUEST_ENTITY_TOO_LARGE):
            self.transcript.forget(tx)  # it may be the cause, and would then spoil every later message
        words = t(
            "The language model's service turned my request down (error {status}), so I stopped. "
            "If it happens again, please ask an admin to run steward doctor.",
            status=str(status),
        )
        setbacks.abandon(tx, self.errand, words)
