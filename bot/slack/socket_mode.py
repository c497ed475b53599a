"""The Socket Mode connection, over which Slack sends events, clicks and commands."""

import json
import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from http import HTTPStatus
from urllib.error import URLError

from slack_bolt import BoltRequest
from slack_sdk.socket_mode.builtin import SocketModeClient
from slack_sdk.socket_mode.client import BaseSocketModeClient
from slack_sdk.socket_mode.request import SocketModeRequest
from slack_sdk.socket_mode.response import SocketModeResponse

from bot.config.problems import SetupError
from bot.slack.client import CALL_FAILED, Client, SlackFailure
from bot.slack.dispatch import Dispatcher

PING_SECONDS = 3  # a socket that dies without a word is replaced after four of these, and clicks fail until then
GREETING_SECONDS = 5
OPEN = "apps.connections.open"
# Slack allows about one call of apps.connections.open a minute, and tolerates short bursts.
OPEN_EVERY_SECONDS = 60
BURST = 3
BURST_WHEN_ASKED = BURST + 2  # so that failed tries never hold up a refresh that Slack asks for

log = logging.getLogger(__name__)


class Connection(SocketModeClient):
    """The SDK's client, which knows why it is not connected, and connects again only as often as Slack allows."""

    def __init__(
        self, web: Client, app_token: str, logger: logging.Logger, now: Callable[[], float] = time.monotonic
    ) -> None:
        self._now, self._web = now, web
        self._rested_at = now()  # when a whole burst is allowed again; each call puts it off by a minute
        self._cause, self._greeted = "it is still connecting", threading.Event()
        super().__init__(
            app_token,
            logger,
            web,
            proxy=web.proxy,
            ping_interval=PING_SECONDS,
            concurrency=32,
            on_message_listeners=[lambda _: self._greeted.set()],
            on_error_listeners=[self._note_error],
        )

    def problem(self) -> str | None:
        """Return why nothing can arrive from Slack just now, if that is so."""
        if not self.is_connected():
            return self._cause
        has_answered = self._greeted.is_set() or (self.current_session and self.current_session.last_ping_pong_time)
        return None if has_answered else "the WebSocket opened, but Slack has said nothing on it"

    def wait_for_greeting(self) -> None:
        if self.is_connected():
            self._greeted.wait(GREETING_SECONDS)

    def open(self) -> None:
        """Ask Slack for an address, and connect to it. Only the asking raises."""
        self.wss_uri = self.web_client.apps_connections_open(app_token=self.app_token)["url"]
        self.connect()

    def connect(self) -> None:
        self._count_call()
        if not self.is_connected():
            self._greeted.clear()
            self._cause = "the WebSocket's handshake was refused, as by a proxy or a firewall"  # which raises nothing
        super().connect()
        if self.is_connected():
            self._cause = "the WebSocket was closed"
        else:
            log.warning("Socket Mode did not connect: %s", self._cause)

    def connect_to_new_endpoint(self, force: bool = False) -> None:
        """The SDK calls this at each ping while there is no connection, and with `force` when Slack asks for it."""
        with self.connect_operation_lock:
            allowed_at = self._rested_at - ((BURST_WHEN_ASKED if force else BURST) - 1) * OPEN_EVERY_SECONDS
            if (self.is_connected() and not force) or self._now() < allowed_at or self._web.pause_of(OPEN):
                return
            try:
                self.open()
            except CALL_FAILED as error:
                failure = SlackFailure.of(error)
                self._cause = f"apps.connections.open failed ({failure.code})"
                log.warning("Socket Mode did not connect: %s", self._cause)
                if not isinstance(error, URLError):  # which never reached Slack, and so does not count
                    self._count_call()

    def _count_call(self) -> None:
        self._rested_at = max(self._rested_at, self._now()) + OPEN_EVERY_SECONDS

    def _note_error(self, error: Exception) -> None:
        self._cause = f"the WebSocket failed ({type(error).__name__})"


@contextmanager
def connected(web: Client, dispatcher: Dispatcher, app_token: str) -> Iterator[Connection]:
    """Keep a connection open until the block ends. Raise `SetupError` if Slack gives no address for the first."""
    with closing(Connection(web, app_token, dispatcher.bolt.logger)) as connection:
        connection.socket_mode_request_listeners.append(partial(_answer, dispatcher))
        try:
            connection.connect()
        except CALL_FAILED as error:
            raise SetupError(advice_for(SlackFailure.of(error))) from None
        connection.wait_for_greeting()
        yield connection


def _answer(dispatcher: Dispatcher, connection: BaseSocketModeClient, request: SocketModeRequest) -> None:
    response = dispatcher.dispatch(BoltRequest(mode="socket_mode", body=request.payload))
    if response.status == HTTPStatus.OK:  # without an ack, Slack sends an event again
        payload = json.loads(response.body) if response.body else None
        connection.send_socket_mode_response(SocketModeResponse(request.envelope_id, payload))


def advice_for(failure: SlackFailure) -> str:
    """Return what to do about a failure of apps.connections.open."""
    if failure.is_temporary:
        return f"Slack did not open a Socket Mode connection ({failure.code}); check the network"
    return f"Slack refused SLACK_APP_TOKEN ({failure.code}); under Basic Information, make one with connections:write"
