"""Guesses what a message asks for. A classifier finds the intent, and the intent's skill finds the arguments."""

from typing import Any

from bot.agent.guess.training import NO_INTENT, Training, training_for, vocabulary
from bot.agent.guess.words import NAME, words_of
from bot.contract.arguments import parse
from bot.contract.intents import Guess, Intent
from bot.contract.notices import Button, Call, Notice, OpenForm
from bot.contract.refusals import Refusal
from bot.contract.tools import ReadTool, WriteTool
from bot.locale import t
from bot.locale.decoration import readings
from bot.locale.names import find_names
from bot.locale.text import MAX_CHARACTERS
from bot.runtime.steward import Steward
from bot.workflow.context import TransactionContext

LIKELY, SURE = 0.35, 0.6  # scores; a lower `LIKELY` takes a few more requests, and more that are none
CLEAR_LEAD = 0.4


def intent_of(context: TransactionContext, message: str, least_score: float = LIKELY) -> Intent | None:
    """Return the kind of request that the message probably is, or None."""
    if not (text := _plain(message)):
        return None
    skills = context.tx.registry.skills.values()
    names = [name for skill in skills if skill.names for name in skill.names(context)]
    for start, end, _ in reversed(find_names(text, names)):
        text = f"{text[:start]}{NAME}{text[end:]}"
    for tool, score in training(context.tx.steward).best().scores(text):
        if tool == NO_INTENT or score < least_score:
            break
        if (intent := context.tx.registry.intents[tool]).only_if is None or intent.only_if(message):
            return intent
    return None


def extract(context: TransactionContext, intent: Intent, message: str) -> Guess | None:
    """Return the guess with its arguments. Where some are missing and the skill does not ask, offer the tool's form."""
    text = next((one for one in readings(message) if one[:1].isalnum()), message)  # a to-do keeps its emoji
    try:
        found = intent.extract(context, text) if intent.extract else Guess(intent.tool)
    except Refusal as refusal:
        return Guess(intent.tool, question=refusal.notice)
    if found is None or (tool := context.tx.registry.tools.get(found.tool)) is None or found.question:
        return found
    try:
        parse(tool.arguments, found.arguments, context.actor.zone)
    except Refusal:
        if not (isinstance(tool, WriteTool) and tool.editable):
            return None
        button = Button(t("Open the form"), OpenForm(found.tool, found.arguments), "primary")
        return Guess(found.tool, found.arguments, Notice(t("I need a few more details for that."), buttons=[button]))
    return found


def sure_read(context: TransactionContext, message: str) -> Call | None:
    """Return the look-up that the message surely is, which then needs no model.

    It must be one with no arguments to find, and the message may hold no word that its examples lack.
    """
    registry, words = context.tx.registry, set(words_of(text := _plain(message)))
    fitting = [
        intent.tool
        for intent in registry.intents.values()
        if intent.extract is None and _is_plain_look_up(registry.tools[intent.tool]) and words <= vocabulary(intent)
    ]
    if not (words and fitting):
        return None
    (tool, score), (_, runner_up), *_ = training(context.tx.steward).by_words().scores(text)
    return Call(tool) if tool in fitting and score - max(runner_up, 0) >= CLEAR_LEAD else None


def _is_plain_look_up(tool: ReadTool[Any] | WriteTool[Any]) -> bool:
    return isinstance(tool, ReadTool) and not any(one.is_required() for one in tool.arguments.model_fields.values())


def training(steward: Steward) -> Training:
    return training_for(tuple(steward.registry.intents.values()), steward.config.embeddings)


def _plain(message: str) -> str:
    """Return the message without the emoji and styles around it, or "" if it is too long to be one request."""
    return "" if len(message) > MAX_CHARACTERS else next(reversed(readings(message)), "")
