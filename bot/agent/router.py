"""Understands ordinary requests with no model, by the skills' own phrases."""

from bot.workflow.context import Context
from bot.workflow.notices import Call, Notice
from bot.workflow.refusals import Refusal


def understand(context: Context, text: str) -> Call | Notice | None:
    """A call, words for the person, or None for what is left to the model. Nothing is stored."""
    phrases = (phrase for skill in context.tx.toolbox.skills.values() for phrase in skill.phrases)
    try:
        return next(filter(None, (phrase(context, text.strip()) for phrase in phrases)), None)
    except Refusal as refusal:
        return refusal.notice
