import httpx2
import pytest

from bot.cli.api_client import ApiClient, NoAnswer
from bot.testing.clock import Clock


def test_the_client_waits_through_an_outage_but_not_for_ever_for_a_first_answer():
    clock = Clock()
    answers = iter(
        [httpx2.ConnectError("down"), httpx2.Response(503), httpx2.Response(200, json={"state": "approved"})]
    )

    def answer(_):
        if isinstance(step := next(answers, httpx2.ConnectError("down")), Exception):
            raise step
        return step

    http = httpx2.Client(base_url="http://127.0.0.1", transport=httpx2.MockTransport(answer))
    client = ApiClient(http, lambda: clock().timestamp(), lambda seconds: clock.advance(seconds=seconds))
    assert client.wait_for({"id": "R1", "state": "pending"})["state"] == "approved"
    with pytest.raises(NoAnswer, match="did not answer"):
        client.ask("k1", {"question": "Publish the notes?"})
