import pytest
from slack_sdk.errors import SlackClientError

from bot.playground.sample import EMPLOYEE
from bot.slack.client import connect, hurried


def test_retry_after_holds_for_the_whole_method_and_no_other(office):
    client = connect(office.env, office.clock)
    office.slack.rate_limit("users.info", retry_after=30)
    for one in (client, hurried(client), client):
        with pytest.raises(SlackClientError):
            one.users_info(user=EMPLOYEE)
    assert len(office.slack.called("users.info")) == 1
    assert client.auth_test()["ok"]
    office.clock.advance(seconds=30)
    assert client.users_info(user=EMPLOYEE)["ok"]


@pytest.mark.parametrize("method", ["views.open", "views.publish", "users.info", "response_url"])
def test_a_failed_call_logs_slacks_code(office, canteen, caplog, method):
    card = canteen.order()
    office.slack.refuse(method, "sample_error")
    office.clock.advance(minutes=20)
    office.actions.open_home(EMPLOYEE)
    office.actions.press(EMPLOYEE, card, "Edit")
    for _ in range(2):
        office.actions.press(EMPLOYEE, card, "Reject")
    assert any(record.getMessage().endswith("failed: sample_error") for record in caplog.records)
