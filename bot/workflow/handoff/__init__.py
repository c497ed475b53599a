"""Passes work to people, as a ticket that staff claim, answer and resolve."""

from bot.workflow.handoff.opening import add_to, hand_over, open_ticket
from models.tickets import Cause

__all__ = ["Cause", "add_to", "hand_over", "open_ticket"]
