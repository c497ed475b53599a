"""The agent loop: ask the model, run its tool calls, and repeat until it answers."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from bot.agent import answers, budget, guards, opening, retries, router
from bot.agent.images import Images
from bot.agent.inbox_job import InboxJob
from bot.agent.llm import text_calls, tool_search
from bot.agent.llm.instructions import instructions_for
from bot.agent.llm.model import (
    NO_USAGE,
    NORMAL_STOPS,
    Cause,
    Model,
    ModelDown,
    ModelFailure,
    ModelRefused,
    Reply,
    of_type,
)
from bot.agent.slots import MODEL_SLOTS
from bot.agent.tool_use import ToolUse
from bot.agent.transcript import THINKING, Transcript
from bot.contract.notices import Line, Notice
from bot.handoff.opening import asked_for
from bot.locale import t
from bot.runtime.steward import Transaction

LOOK_UP_EVERY_SECONDS = 1.0  # how often later messages are looked for while the model is awaited
SLOW_AFTER_SECONDS = 25.0

log = logging.getLogger(__name__)
_helpers = ThreadPoolExecutor(MODEL_SLOTS, "meanwhile")


class Loop:
    """The model's turns on one request. It starts from what is stored, so it can resume after a crash."""

    def __init__(self, job: InboxJob, model: Model, words: str, meanwhile: Callable[[], None]) -> None:
        """Open the request with `words`, unless it is open already. `meanwhile` is called while a reply is slow."""
        self.job, self.model, self.meanwhile = job, model, meanwhile
        self.instructions = instructions_for(job.steward.registry, job.steward.config)
        self.images = Images(job.steward)
        lines, quotes = ([], []) if job.holds_transcript else opening.gather(job, self.images, words)
        with job.write(is_scoped=True) as tx:
            self.transcript = Transcript(tx, job)
            self.transcript.bind_to(tx, self.instructions.fingerprint)
            if job.holds_transcript:
                self.transcript.catch_up(tx)
            else:
                job.begin_transcript(tx)
                lines += budget.wrap_up_notice(job.exchange, tx.config.budget)
                self.transcript.open(tx, lines, quotes, words)
        if gone := self.images.restore(self.transcript.image_urls):
            with job.write(is_scoped=True) as tx:
                self.transcript.drop_images(tx, gone)

    def run(self) -> None:
        job = self.job
        try:
            while job.holds_transcript:
                self._step()
        except ModelDown as outage:
            log.warning("the model is down: %s", outage, extra={"trace_id": job.item.trace_id})
            if self._is_left_to_a_guess():
                return
            with job.write() as tx:
                retries.postpone(tx, job, outage.retry_after_seconds)
                if job.holds_transcript:
                    retries.ask_for_patience(tx, job)
        except ModelRefused as refusal:
            log.error("the model's service refused a request: %s", refusal, extra={"trace_id": job.item.trace_id})
            if refusal.cause is Cause.BILLING:
                with job.write() as tx:
                    budget.report_account_limit(tx, refusal.explanation)
            if refusal.cause is Cause.CONVERSATION or not self._is_left_to_a_guess():
                with job.write() as tx:
                    self._refused(tx, refusal)

    def _is_left_to_a_guess(self) -> bool:
        """Answer by a guess and return True, if there is one and the model has done nothing about the request yet."""
        return not self.job.exchange.calls and router.try_guess(self.job)

    def _step(self) -> None:
        job = self.job
        if self.transcript.unanswered_calls:
            if ToolUse(job, self.transcript, self.instructions).run():
                with job.write() as tx:
                    conclude(tx, job, None)
        elif budget.is_spent(job.exchange, job.steward.config.budget):
            with job.write() as tx:
                stop_at_budget(tx, job)
        else:
            job.save_if_behind()
            started = time.monotonic()
            try:
                reply = self._ask()
            except ModelFailure as failure:
                if failure.usage != NO_USAGE:
                    budget.charge(job, failure.usage, time.monotonic() - started)
                raise
            budget.charge(job, reply.usage, time.monotonic() - started)
            self._take(reply)

    def _ask(self) -> Reply:
        """Call the model. While it is slow, a helper thread answers whatever later messages can do without it."""
        started, has_replied = time.monotonic(), threading.Event()
        deferred = {tool["name"] for tool in self.instructions.deferred}
        messages = tool_search.with_references(self.transcript.for_model(self.images.blocks), deferred)
        tools = self.instructions.tools
        if self.job.steward.config.text_tool_calls:
            tools, messages = [], text_calls.written_out(messages)  # the system prompt lists the tools

        def while_waiting() -> None:
            while not has_replied.wait(LOOK_UP_EVERY_SECONDS):
                if time.monotonic() - started >= SLOW_AFTER_SECONDS and not self.job.exchange.told_to_wait:
                    with self.job.write() as tx:
                        retries.ask_for_patience(tx, self.job)
                self.meanwhile()

        helper = _helpers.submit(while_waiting)
        try:
            return self.model.reply(self.instructions.system, tools, messages, self.job.steward.config)
        finally:
            has_replied.set()
            if not helper.cancel():
                helper.result()  # so that one thread at a time works on the conversation

    def _take(self, reply: Reply) -> None:
        """Add the reply to the transcript, and end the request unless the model wants to go on."""
        job, is_paused = self.job, reply.stop_reason == "pause_turn"
        if reply.stop_reason not in NORMAL_STOPS:
            with job.write() as tx:
                break_off(tx, job, self.transcript, reply.stop_reason)
            return
        # The API won't take back a blank text, nor a message that is left empty once its thinking is stripped.
        content = [block for block in reply.content if block["type"] != "text" or block["text"].strip()]
        if job.steward.config.text_tool_calls and not is_paused:
            content = text_calls.understand(content, self.instructions.tools)
        if any(block["type"] not in THINKING for block in content):
            self.transcript.append("assistant", content)
        if tool_calls := of_type(content, "tool_use"):
            job.exchange.calls += len(tool_calls)  # with the reply, so that running them again after a crash adds none
        elif not is_paused:
            self._answer("\n\n".join(block["text"].strip() for block in of_type(content, "text")))

    def _answer(self, text: str) -> None:
        """Pass the model's answer through the guards and send it. If they send it back, the job stays unfinished."""
        job, answer = self.job, None
        if text:
            with job.steward.read() as tx:  # the guards are slow on a long transcript, so no writer waits for them
                if (answer := guards.review(tx, job, self.transcript, text)) is None:
                    return
        with job.write() as tx:
            conclude(tx, job, answer, is_question="?" in text or "？" in text)

    def _refused(self, tx: Transaction, refusal: ModelRefused) -> None:
        match refusal.cause:
            case Cause.CONVERSATION:
                self.transcript.forget(tx)  # or it would spoil every later message
                words = t(
                    "The language model's service would not take our conversation, so I'm starting afresh. "
                    "Please ask again."
                )
            case Cause.BILLING:
                words = t(
                    "The language model's account has reached a billing or usage limit, so I can't answer this. "
                    "Please ask again once an admin has seen to it. "
                    "Simple requests, buttons and asking for a person still work."
                )
            case Cause.OTHER:
                words = t(
                    "The language model's service turned my request down (error {status}), so I stopped. "
                    "If it happens again, please ask an admin to run steward doctor.",
                    status=str(refusal.status),
                )
        retries.abandon(tx, self.job, words)


def conclude(tx: Transaction, job: InboxJob, answer: Notice | None, *, is_question: bool = False) -> None:
    """End the request with the model's answer, or with what stands in for one."""
    if answer:
        answers.send(tx, job, replace(answer, lines=job.suggested_actions))
    elif job.suggested_actions:
        first, *others = job.suggested_actions
        answers.send(tx, job, Notice(first.text, lines=[Line("", first.buttons), *others]))
    elif budget.started_runs(tx, job) or asked_for(tx, job.actor.id, job.item.trace_id):
        job.point_to_answer(tx)  # a card, a receipt or a ticket says it all
    else:
        notice = Notice(t("I have no answer to that. Please try putting it another way."))
        answers.send(tx, job, notice, job.say, has_answer=False)
    job.exchange.asked = is_question
    job.finish(tx)


def stop_at_budget(tx: Transaction, job: InboxJob) -> None:
    answers.send(tx, job, budget.stop(tx, job), job.say)
    job.exchange.asked = True
    job.finish(tx)


def break_off(tx: Transaction, job: InboxJob, transcript: Transcript, stop_reason: str) -> None:
    """Give up after a reply that did not end normally. Nothing in it is run, shown or kept."""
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
