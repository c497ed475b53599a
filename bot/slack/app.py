"""Builds the Bolt app, which is the same over HTTP and Socket Mode."""

import logging
from collections.abc import Callable

from slack_bolt import App, BoltContext
from slack_bolt.authorization import AuthorizeResult
from slack_sdk import WebClient

from bot.config.problems import Problem, SetupError
from bot.runtime.steward import Steward
from bot.slack.client import CALL_FAILED, Json, SlackFailure
from bot.slack.listeners import clicks, commands, errors, events, forms
from bot.slack.listeners.interaction import Interaction


def build_bolt_app(steward: Steward, client: WebClient) -> App:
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
    for surface in (events, clicks, forms, commands):
        surface.register(app)
    app.error(errors.handle_error)
    return app


def _identify(client: WebClient) -> AuthorizeResult:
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
        raise SetupError([Problem((), advice)]) from error
    return AuthorizeResult(
        enterprise_id=bot.get("enterprise_id"),
        team_id=bot["team_id"],
        bot_user_id=bot["user_id"],
        bot_id=bot.get("bot_id"),
        bot_token=client.token,
    )
