import signal
from contextlib import closing

import httpx2
import pytest

from bot.playground.sample import EMPLOYEE
from bot.web.server import free_port
from tests.faults.socket_mode import SocketMode
from tests.processes import wait_until


@pytest.fixture
def socket_mode(live):
    with closing(SocketMode(live)) as socket_mode:
        yield socket_mode


def test_a_message_a_click_and_a_command_are_acknowledged_over_the_socket(live, socket_mode):
    [steward] = live.start("run")
    wait_until(lambda: socket_mode.connections, "a connection")
    live.actions.say(EMPLOYEE, "book Fuji tomorrow 10-11am")
    [card] = wait_until(live.cards, "the card")
    live.confirm(card)
    wait_until(live.bookings, "the booking")
    assert "/steward" in live.actions.command(EMPLOYEE, "/steward help").words
    assert [envelope["type"] for envelope in socket_mode.envelopes] == ["events_api", "interactive", "slash_commands"]
    steward.signal(signal.SIGTERM)
    assert steward.wait() == 0


@pytest.mark.parametrize("drop", [SocketMode.cut, SocketMode.ask_to_reconnect])
def test_after_a_dropped_connection_an_envelope_that_comes_again_makes_no_second_run(live, socket_mode, drop):
    live.start("run")
    wait_until(lambda: socket_mode.connections, "a connection")
    live.actions.say(EMPLOYEE, "book Fuji tomorrow 10-11am")
    drop(socket_mode)
    wait_until(lambda: len(socket_mode.connections) == 2, "a new connection")
    socket_mode.deliver(socket_mode.envelopes[0] | {"retry_attempt": 1, "retry_reason": "timeout"})
    live.actions.say(EMPLOYEE, "what is 6 * 7?")  # a conversation keeps its order, so this is answered last
    wait_until(lambda: "42" in live.posts(EMPLOYEE).words, "the answer")
    assert len(live.runs()) == 1
    assert len(live.cards()) == 1


def test_a_wrong_app_token_is_named(live, socket_mode):
    live.configure({"SLACK_APP_TOKEN": "xapp-wrong"})
    with pytest.raises(ChildProcessError, match="Slack refused SLACK_APP_TOKEN"):
        live.start("run")


def test_a_socket_that_does_not_open_at_first_is_tried_again(live, socket_mode):
    address, live.slack.socket_url = live.slack.socket_url, f"ws://127.0.0.1:{free_port()}/link"
    live.start("run")
    live.slack.socket_url = address
    wait_until(lambda: socket_mode.connections, "a connection")
    assert live.actions.command(EMPLOYEE, "/steward help")


def test_a_socket_that_is_lost_fails_the_health_check_until_it_is_back(live, socket_mode):
    def health():
        return httpx2.get(f"http://127.0.0.1:{live.port}/healthz", trust_env=False)

    live.start("run")
    assert health().status_code == 200
    live.slack.rate_limit("apps.connections.open", retry_after=2)
    socket_mode.cut()
    wait_until(lambda: "ratelimited" in health().text, "the cause")
    wait_until(lambda: health().status_code == 200, "good health")
