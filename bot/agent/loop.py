"""The model's turns on one request. Each step starts from what is stored, so it can resume anywhere."""

import logging
import time
from collections.abc import Callable
from dataclasses import replace
from http import HTTPStatus

from bot.agent import budget, escalation, guards, retries, waiting
from bot.agent.inbox_job import InboxJob
from bot.agent.llm import text_calls
from bot.agent.llm.instructions import instructions_for
from bot.agent.llm.model import Model, ModelDown, ModelRefused, Reply, of_type
from bot.agent.tool_use import ToolUse
from bot.agent.transcript import THINKING, Transcript
from bot.contract.notices import Line, Notice
from bot.locale import t
from bot.runtime.steward import Transaction

SOUND_STOPS = ("tool_use", "end_turn", "stop_sequence", "pause_turn")
LOOK_UP_EVERY_SECONDS = 5.0  # from waiting on the model, to see to later messages
SLOW_AFTER_SECONDS = 25.0

log = logging.getLogger(__name__)


class Loop:
    def __init__(self, job: InboxJob, model: Model, words: str, meanwhile: Callable[[], None]) -> None:
        """Opens the request with `words`, unless it is open already. `meanwhile` is called while a reply is slow."""
        self.job, self.model, self.meanwhile = job, model, meanwhile
        self.instructions = instructions_for(job.steward.registry, job.steward.config)
        with job.write(is_scoped=True) as tx:
            self.transcript = Transcript(tx, job)
            self.transcript.bind_to(self.instructions.fingerprint)
            if job.holds_transcript:
                self.transcript.catch_up(tx)
            else:
                job.begin_transcript(tx)
                self.transcript.open(tx, words, budget.wrap_up_notice(job.exchange, tx.config.budget))

    def run(self) -> None:
        job = self.job
        try:
            while job.holds_transcript:
                self._step()
        except ModelDown as outage:
            log.warning("the model is down: %s", outage, extra={"trace_id": job.item.trace_id})
            with job.write() as tx:
                retries.postpone(tx, job, outage.retry_after_seconds)
                if job.holds_transcript:
                    retries.ask_for_patience(tx, job)
        except ModelRefused as refusal:
            log.error("the model's service refused a request: %s", refusal, extra={"trace_id": job.item.trace_id})
            with job.write() as tx:
                self._refused(tx, refusal.status)

    def _step(self) -> None:
        if self.transcript.unanswered_calls:
            ToolUse(self.job, self.transcript, self.instructions).run()
        elif budget.is_spent(self.job.exchange, self.job.steward.config.budget):
            with self.job.write() as tx:
                stop_at_budget(tx, self.job)
        else:
            started = time.monotonic()
            reply = self._ask()
            goes_on = reply.stop_reason == "tool_use" and bool(of_type(reply.content, "tool_use"))
            with self.job.write(is_scoped=goes_on) as tx:  # an ending may open a ticket
                budget.charge(tx, self.job, reply.usage, time.monotonic() - started)
                self._take(tx, reply)

    def _ask(self) -> Reply:
        """A model that hangs holds up nothing that can do without it."""
        started = time.monotonic()

        def look_up() -> None:
            if time.monotonic() - started >= SLOW_AFTER_SECONDS and not self.job.exchange.told_to_wait:
                with self.job.write() as tx:
                    retries.ask_for_patience(tx, self.job)
            self.meanwhile()

        with waiting.meanwhile(look_up, every_seconds=LOOK_UP_EVERY_SECONDS):
            return self.model.reply(self.instructions.system, self.instructions.tools, self.transcript.for_model())

    def _take(self, tx: Transaction, reply: Reply) -> None:
        if reply.stop_reason not in SOUND_STOPS:
            break_off(tx, self.job, self.transcript, reply.stop_reason)
            return
        # The API won't take back a blank text, nor a message that is left empty once its thinking is stripped.
        content = [block for block in reply.content if block["type"] != "text" or block["text"].strip()]
        if tx.config.text_tool_calls and reply.stop_reason != "pause_turn":
            content = text_calls.understand(content, self.instructions.tools)
        if any(block["type"] not in THINKING for block in content):
            self.transcript.append(tx, "assistant", content)
        if reply.stop_reason != "pause_turn" and not of_type(content, "tool_use"):
            text = "\n\n".join(block["text"].strip() for block in of_type(content, "text"))
            conclude(tx, self.job, self.transcript, text)

    def _refused(self, tx: Transaction, status: int) -> None:
        if status in (HTTPStatus.BAD_REQUEST, HTTPStatus.REQUEST_ENTITY_TOO_LARGE):
            self.transcript.forget(tx)  # it may be the cause, and would then spoil every later message
        words = t(
            "The language model's service turned my request down (error {status}), so I stopped. "
            "If it happens again, please ask an admin to run steward doctor.",
            status=str(status),
        )
        retries.abandon(tx, self.job, words)


def conclude(tx: Transaction, job: InboxJob, transcript: Transcript, text: str) -> None:
    """The one way out for the model's words. If the job is left unfinished, the loop takes another turn."""
    if text:
        if (notice := guards.review(tx, job, transcript, text)) is None:
            return
        escalation.answer(tx, job, replace(notice, lines=job.suggested_actions))
    elif job.suggested_actions:
        first, *others = job.suggested_actions
        escalation.answer(tx, job, Notice(first.text, lines=[Line("", first.buttons), *others]))
    elif budget.deeds(tx, job):
        job.point_to_answer(tx)  # a card or a receipt says it all
    else:
        notice = Notice(t("I have no answer to that. Please try putting it another way."))
        escalation.answer(tx, job, notice, job.say)
    job.exchange.asked = "?" in text or "？" in text
    job.finish(tx)


def stop_at_budget(tx: Transaction, job: InboxJob) -> None:
    escalation.answer(tx, job, budget.stop(tx, job), job.say)
    job.exchange.asked = True
    job.finish(tx)


def break_off(tx: Transaction, job: InboxJob, transcript: Transcript, stop_reason: str) -> None:
    """For a reply that did not end as it should. Nothing in it is run, shown or kept."""
    match stop_reason:
        case "max_tokens":
            words = t("My reply grew too long and was cut off, so I stopped. Please ask for less at a time.")
        case "refusal":
            words = t("The language model declined to help with this.")
        case "model_context_window_exceeded":
            words = t("Our conversation grew too long for me, so I'm starting afresh. Please ask again.")
        case _:
            words = t("The language model's reply was unusable, so I stopped. Please ask again.")
    if stop_reason in ("refusal", "model_context_window_exceeded"):
        transcript.forget(tx)  # or every later message would meet the same end
    retries.abandon(tx, job, words)
