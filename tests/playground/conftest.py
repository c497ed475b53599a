import pytest
from slack_sdk import WebClient

from bot.playground.slack import Slack
from bot.playground.workspace import Channel, Person, Workspace
from bot.testing.clock import Clock


@pytest.fixture
def slack():
    workspace = Workspace(Clock())
    workspace.add(
        Person("U0ANN", "Ann", "ann@example.com", locale="zh-TW"),
        Person("U0GONE", "Gone", deleted=True),
        Channel("C0OPEN", "open"),
        Channel("C0OLD", "old", archived=True),
        Channel("C0OUT", "out", bot_invited=False),
        Channel("C0SECRET", "secret", bot_invited=False, private=True),
    )
    slack = Slack(workspace)
    yield slack
    slack.close()


@pytest.fixture
def client(slack):
    return WebClient(slack.bot_token, base_url=slack.api_url, retry_handlers=[])
