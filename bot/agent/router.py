"""Understands ordinary requests with no model, by the skills' own phrases."""

from collections.abc import Iterable

from bot.workflow.context import Context
from bot.workflow.contract import Phrase
from bot.workflow.notices import Call, Notice
from bot.workflow.refusals import Refusal


def understand(context: Context, text: str) -> Call | Notice | None:
    """A call, words for the person, or None for what is left to the model. Nothing is stored."""
    return _first((phrase for skill in context.tx.toolbox.skills.values() for phrase in skill.phrases), context, text)


def fall_back(context: Context, text: str) -> Call | Notice | None:
    """The same, for a message that was left to a model where there is none."""
    return _first((skill.fallback for skill in context.tx.toolbox.skills.values() if skill.fallback), context, text)


def _first(phrases: Iterable[Phrase], context: Context, text: str) -> Call | Notice | None:
    try:
        return next(filter(None, (phrase(context, text.strip()) for phrase in phrases)), None)
    except Refusal as refusal:
        return refusal.notice
