"""Builds the Bolt app, which is the same over HTTP and Socket Mode, and answers for a listener that raises."""

import logging
from collections.abc import Callable

from slack_bolt import App, BoltContext, BoltResponse
from slack_bolt.authorization import AuthorizeResult

from bot.config.problems import SetupError
from bot.contract.refusals import Refusal
from bot.runtime.steward import Steward
from bot.slack.client import CALL_FAILED, Client, Json, SlackFailure
from bot.slack.listeners import clicks, commands, events, forms, shortcuts
from bot.slack.listeners.interaction import Interaction, as_refusal
from bot.slack.render import modals

log = logging.getLogger(__name__)


def build_bolt_app(steward: Steward, client: Client) -> App:
    """Return the app. Its listeners run in the dispatching thread, so the caller decides how many run at once."""
    identity = _identify(client)
    bolt_log = logging.getLogger("bot.slack.bolt")
    bolt_log.setLevel(logging.ERROR)  # below that, Bolt quotes whole requests
    app = App(
        name="steward",
        logger=bolt_log,
        client=client,
        signing_secret=steward.env.get("SLACK_SIGNING_SECRET", ""),
        authorize=lambda: identity,  # or else a stray SLACK_CLIENT_ID would turn Bolt to OAuth
        process_before_response=True,  # nothing is acknowledged before it is stored
    )

    def provide(context: BoltContext, body: Json, next_: Callable[[], None]) -> None:
        """Add `steward` and `interaction` to the context, from which Bolt fills a listener's parameters by name."""
        context["steward"] = steward
        context["interaction"] = Interaction(steward, client, body, context.user_id or "")
        next_()

    app.use(provide)
    for surface in (events, clicks, forms, commands, shortcuts):
        surface.register(app)
    app.error(_handle_error)
    return app


def _identify(client: Client) -> AuthorizeResult:
    """Ask Slack which bot the token belongs to. Raise `SetupError` if Slack does not say."""
    try:
        bot = client.auth_test()
    except CALL_FAILED as error:
        failure = SlackFailure.of(error)
        if failure.is_temporary:
            advice = f"Slack did not answer at {client.base_url} ({failure.code}). Check the network and SLACK_API_URL."
        else:
            advice = (
                f"Slack rejected SLACK_BOT_TOKEN ({failure.code}). "
                "Copy the Bot User OAuth Token (xoxb-…) from the app's OAuth & Permissions page."
            )
        raise SetupError(advice) from error
    return AuthorizeResult(
        enterprise_id=bot.get("enterprise_id"),
        team_id=bot["team_id"],
        bot_user_id=bot["user_id"],
        bot_id=bot.get("bot_id"),
        bot_token=client.token,
    )


def _handle_error(error: Exception, context: BoltContext) -> BoltResponse:
    """Show the person a refusal. Any other error is logged as well."""
    interaction: Interaction | None = context.get("interaction")
    if not isinstance(error, Refusal):
        log.error("could not handle a request from Slack", exc_info=error)
    if interaction is None or "event" in interaction.body:
        return BoltResponse(status=500)  # so that Slack sends it again
    refusal = as_refusal(error)
    if "command" in interaction.body:
        return BoltResponse(status=200, body=interaction.private_message(refusal.notice))
    if interaction.body.get("type") == "view_submission":
        errors = interaction.draw(lambda reader: modals.refused(reader, interaction.view, refusal))
        return BoltResponse(status=200, body=errors)
    interaction.tell(refusal.notice)
    interaction.refresh_home()
    return BoltResponse(status=200)
