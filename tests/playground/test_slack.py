import pytest
from slack_sdk.errors import SlackApiError

from tests.playground.blocks import button, field, plain, rich


def error_of(call, **arguments):
    with pytest.raises(SlackApiError) as caught:
        call(**arguments)
    return caught.value.response["error"]


def test_auth_test_names_the_scopes(client):
    assert "chat:write" in client.auth_test().headers["x-oauth-scopes"].split(",")


def test_a_wrong_token_is_refused(client):
    assert error_of(client.auth_test, token="xoxb-other") == "invalid_auth"


def test_a_locale_comes_only_on_request(client):
    assert "locale" not in client.users_info(user="U0ANN")["user"]
    assert client.users_info(user="U0ANN", include_locale=True)["user"]["locale"] == "zh-TW"


def test_metadata_comes_only_on_request(client):
    metadata = {"event_type": "post", "event_payload": {"id": 7}}
    channel = client.chat_postMessage(channel="U0ANN", text="Hello", metadata=metadata)["channel"]
    assert "metadata" not in client.conversations_history(channel=channel)["messages"][0]
    found = client.conversations_history(channel=channel, include_all_metadata=True)["messages"]
    assert found[0]["metadata"] == metadata


def test_history_leaves_out_replies_and_ephemeral_messages(client):
    parent = client.chat_postMessage(channel="C0OPEN", text="parent")["ts"]
    client.chat_postMessage(channel="C0OPEN", text="reply", thread_ts=parent)
    client.chat_postEphemeral(channel="C0OPEN", user="U0ANN", text="psst")
    assert [m["text"] for m in client.conversations_history(channel="C0OPEN")["messages"]] == ["parent"]
    thread = client.conversations_replies(channel="C0OPEN", ts=parent, limit=1)
    assert [m["text"] for page in thread for m in page["messages"]] == ["parent", "reply"]


@pytest.mark.parametrize(
    ("channel", "error"),
    [
        ("C0OLD", "is_archived"),
        ("C0OUT", "not_in_channel"),
        ("C0SECRET", "channel_not_found"),
        ("C0NONE", "channel_not_found"),
        ("U0GONE", "user_disabled"),
    ],
)
def test_a_post_that_cannot_arrive_is_refused(client, channel, error):
    assert error_of(client.chat_postMessage, channel=channel, text="Hello") == error


@pytest.mark.parametrize(
    "blocks",
    [
        [{"type": "divider"}] * 51,
        [{"type": "banner"}],
        [{"type": "section"}],
        [{"type": "section", "text": plain("")}],
        [{"type": "section", "text": plain("x" * 3001)}],
        [{"type": "section", "fields": [plain("x")] * 11}],
        [{"type": "section", "fields": [plain("x" * 2001)]}],
        [{"type": "header", "text": plain("x" * 151)}],
        [{"type": "header", "text": {"type": "mrkdwn", "text": "x"}}],
        [{"type": "actions", "elements": []}],
        [{"type": "actions", "elements": [button(), button()]}],
        [{"type": "actions", "elements": [button(label="x" * 76)]}],
        [{"type": "actions", "elements": [button(value="x" * 2001)]}],
        [field("Room", "static_select", options=[{"text": plain("x")}])],
        [{"type": "rich_text", "elements": [{"type": "text", "text": "x"}]}],
        [rich("section", {"type": "text", "text": ""})],
        [rich("section", {"type": "user", "user_id": "U0ANN", "style": {"code": True}})],
        [{"type": "context", "elements": [rich("section", {"type": "text", "text": "x"})]}],
        [{"type": "divider", "block_id": "same"}] * 2,
    ],
)
def test_blocks_past_slacks_limits_are_refused(client, blocks):
    assert error_of(client.chat_postMessage, channel="C0OPEN", text="Hello", blocks=blocks) == "invalid_blocks"


def test_a_rate_limited_post_has_no_effect(slack, client):
    slack.rate_limit("chat.postMessage", retry_after=12)
    with pytest.raises(SlackApiError) as caught:
        client.chat_postMessage(channel="C0OPEN", text="first")
    client.chat_postMessage(channel="C0OPEN", text="second")
    assert caught.value.response.status_code == 429
    assert caught.value.response.headers["Retry-After"] == "12"
    assert [message.text for message in slack.workspace.history("C0OPEN")] == ["second"]


def test_a_post_whose_reply_is_lost_still_arrives(slack, client):
    slack.lose_reply("chat.postMessage")
    with pytest.raises(ConnectionError):
        client.chat_postMessage(channel="C0OPEN", text="Hello")
    assert [message.text for message in slack.workspace.history("C0OPEN")] == ["Hello"]
