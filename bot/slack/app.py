"""The Bolt app, the same over HTTP and Socket Mode."""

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
    """Listeners run in the thread that dispatches to them, so the caller decides how many run at once."""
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
        """Bolt hands a listener whatever in the context its parameters name."""
        context["steward"] = steward
        context["interaction"] = Interaction(steward, client, body, context.user_id or "")
        next_()

    app.use(provide)
    for surface in (events, clicks, forms, commands):
        surface.register(app)
    app.error(errors.answer)
    return app


def _identify(client: WebClient) -> AuthorizeResult:
    try:
        bot = client.auth_test()
    except CALL_FAILED as error:
        trouble = SlackFailure.of(error)
        if trouble.unclear or trouble.retry_after:
            mend = f"Slack did not answer at {client.base_url} ({trouble.code}). Check the network and SLACK_API_URL."
        else:
            mend = (
                f"Slack rejected SLACK_BOT_TOKEN ({trouble.code}). "
                "Copy the Bot User OAuth Token (xoxb-…) from the app's OAuth & Permissions page."
            )
        raise SetupError([Problem((), mend)]) from error
    return AuthorizeResult(
        enterprise_id=bot.get("enterprise_id"),
        team_id=bot["team_id"],
        bot_user_id=bot["user_id"],
        bot_id=bot.get("bot_id"),
        bot_token=client.token,
    )
