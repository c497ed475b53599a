import shutil

import pytest
from slack_bolt import App, BoltRequest
from slack_sdk import WebClient

from bot.playground.actions import Actions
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


@pytest.fixture
def app(slack, client):
    return App(client=client, signing_secret=slack.signing_secret, process_before_response=True)


@pytest.fixture
def actions(slack, app):
    def send(body, headers):
        response = app.dispatch(BoltRequest(body=body, headers=headers))
        return response.status, response.body

    return Actions(slack, send)


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if chromium is None:
        pytest.skip("Chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def tab(browser):
    """A browser tab whose zone is not the office's, and in which any script error fails the test."""
    tab = browser.new_page(viewport={"width": 1160, "height": 750}, device_scale_factor=2, timezone_id="Asia/Tokyo")
    tab.set_default_timeout(15_000)
    errors = []
    tab.on("pageerror", lambda error: errors.append(error))
    yield tab
    tab.close()
    assert errors == []
