"""The Socket Mode connection, over which Slack sends events, clicks and commands."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from slack_bolt import App
from slack_bolt.adapter.socket_mode import SocketModeHandler

from bot.config.problems import SetupError
from bot.slack.client import CALL_FAILED, SlackFailure

PING_SECONDS = 3  # a socket that dies without a word is replaced after four of these, and clicks fail until then


@contextmanager
def connected(bolt: App, app_token: str) -> Iterator[None]:
    """Keep a connection open until the block ends."""
    with closing(SocketModeHandler(bolt, app_token, concurrency=32, ping_interval=PING_SECONDS)) as handler:
        try:
            handler.connect()  # type: ignore[no-untyped-call]
        except CALL_FAILED as error:
            failure = SlackFailure.of(error)
            mend = (
                f"Slack did not open a Socket Mode connection ({failure.code}); check the network"
                if failure.unclear
                else f"Slack refused SLACK_APP_TOKEN ({failure.code}); make one with connections:write"
            )
            raise SetupError(mend) from None
        yield
