import logging
from contextlib import closing

import pytest

from bot.slack.client import connect
from bot.slack.socket_mode import BURST, Connection
from bot.web.server import free_port
from tests.faults.socket_mode import SocketMode

OPEN = "apps.connections.open"


@pytest.fixture
def server(office):
    with closing(SocketMode(office)) as server:
        yield server


@pytest.fixture
def connection(office, server):
    """A connection on the office's clock. The SDK's own timer never fires, so `tick` stands in for it."""
    log = logging.Logger("quiet", logging.CRITICAL)
    connection = Connection(
        connect(office.env, office.clock), office.slack.app_token, log, lambda: office.clock().timestamp()
    )
    connection.current_app_monitor_started = True
    with closing(connection):
        yield connection
        server.close()  # or closing would wait for the socket's next read


def tick(office, connection, seconds):
    for _ in range(seconds // 3):
        connection.connect_to_new_endpoint()
        office.clock.advance(seconds=3)


def block(office):
    office.slack.socket_url = office.slack.api_url.replace("http", "ws")  # which answers, but not as a WebSocket


@pytest.mark.filterwarnings("ignore:unclosed <socket:ResourceWarning")  # the SDK leaves a refused socket open
def test_a_blocked_socket_is_tried_in_a_short_burst_and_then_once_a_minute(office, connection):
    block(office)
    tick(office, connection, 600)
    assert len(office.slack.called(OPEN)) == BURST + 9
    assert "handshake was refused" in connection.problem()


def test_retry_after_is_obeyed(office, connection):
    office.slack.rate_limit(OPEN, retry_after=90)
    tick(office, connection, 90)
    assert "ratelimited" in connection.problem()
    tick(office, connection, 3)
    connection.wait_for_greeting()
    assert connection.problem() is None


def test_tries_that_never_reach_slack_do_not_delay_the_return(office, connection):
    connection.web_client.base_url = f"http://127.0.0.1:{free_port()}/"
    tick(office, connection, 30)
    connection.web_client.base_url = office.slack.api_url + "/"
    tick(office, connection, 3)
    assert connection.is_connected()


def test_a_refresh_that_slack_asks_for_is_prompt_even_after_a_burst(office, connection):
    office.slack.break_down(OPEN, times=BURST - 1)
    tick(office, connection, 3 * BURST)
    connection.connect_to_new_endpoint(force=True)
    assert len(office.slack.called(OPEN)) == BURST + 1
    assert connection.is_connected()
