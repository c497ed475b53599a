"""Passes work to people, as a ticket that staff claim, answer and resolve."""

from bot.workflow.handoff.opening import hand_over, open_ticket
from models.tickets import Cause

__all__ = ["Cause", "hand_over", "open_ticket"]
