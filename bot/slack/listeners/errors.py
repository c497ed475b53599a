"""Handles every exception from a listener. The person is shown a refusal; any other error is logged as well."""

import logging

from slack_bolt import BoltContext, BoltResponse

from bot.contract.refusals import DirectoryDown, Refusal
from bot.locale import t
from bot.slack.listeners.interaction import Interaction
from bot.slack.render import modals

log = logging.getLogger(__name__)


def handle_error(error: Exception, context: BoltContext) -> BoltResponse:
    interaction: Interaction | None = context.get("interaction")
    if not isinstance(error, Refusal):
        log.error("could not handle a request from Slack", exc_info=error)
    if interaction is None or "event" in interaction.body:
        return BoltResponse(status=500)  # so that Slack sends it again
    refusal = _as_refusal(error)
    if "command" in interaction.body:
        return BoltResponse(status=200, body=interaction.private_message(refusal.notice))
    if interaction.body.get("type") == "view_submission":
        errors = interaction.draw(lambda reader: modals.refused(reader, interaction.view, refusal))
        return BoltResponse(status=200, body=errors)
    interaction.tell(refusal.notice)
    interaction.refresh_home()
    return BoltResponse(status=200)


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, DirectoryDown):
        return Refusal(t("Slack could not tell Steward who you are just now. Please try again in a moment."))
    return Refusal(t("Something went wrong. Please try again, and tell an admin if it keeps happening."))
