"""Tests the page against a small Bolt app, to cover each kind of input that it can draw."""

import re
from datetime import UTC, datetime

import httpx2
import pytest

from bot.playground.page import Page, Tour
from tests.playground.blocks import field, option, plain, rich

FORM = {
    "type": "modal",
    "callback_id": "form",
    "title": plain("Everything"),
    "submit": plain("Save"),
    "blocks": [
        field("Title", "plain_text_input", initial_value="Stand-up"),
        field("Seats", "number_input", is_decimal_allowed=False),
        field("Start", "datetimepicker", initial_date_time=1_894_003_200),
        field("Day", "datepicker", initial_date="2030-01-08"),
        field("Hour", "timepicker", initial_time="09:00"),
        field("Room", "static_select", options=[option("Fuji"), option("Etna")], initial_option=option("Etna")),
        field("Desk", "external_select", min_query_length=1),
        field("Extras", "checkboxes", options=[option("Screen"), option("Coffee")]),
        field("Owner", "users_select"),
    ],
}


@pytest.fixture
def url(slack, app, actions):
    app.event("message")(lambda: None)

    def skip(span):
        slack.workspace.clock.advance(seconds=span.total_seconds())

    page = Page(slack.workspace, actions, skip, Tour("Europe/Berlin", None, {"en": {"U0ANN": ["help"]}}))
    yield page.url
    page.close()


@pytest.fixture(scope="module")
def http():
    with httpx2.Client() as http:
        yield http


@pytest.fixture
def own_headers(http, url):
    token = re.search(r'name="playground-token" content="(.+?)"', http.get(url).text)[1]
    return {"X-Playground-Token": token, "Origin": url}


@pytest.mark.parametrize(
    ("method", "changed", "status", "hour"),
    [
        ("POST", {}, 200, 10),
        ("POST", {"X-Playground-Token": "other"}, 403, 8),
        ("POST", {"Origin": "http://other.example"}, 403, 8),
        ("POST", {"Origin": "http://other.example", "Host": "other.example"}, 403, 8),
        ("GET", {}, 405, 8),
    ],
)
def test_only_a_post_from_its_own_page_changes_anything(slack, http, url, own_headers, method, changed, status, hour):
    response = http.request(method, f"{url}/api/skip", headers=own_headers | changed, json={"user": "U0ANN"})
    assert response.status_code == status
    assert slack.workspace.clock().hour == hour


def test_the_token_is_not_served_under_another_name(http, url):
    assert http.get(url, headers={"Host": "other.example"}).status_code == 403


def test_what_people_type_is_never_html(tab, url):
    tab.goto(url)
    tab.get_by_label("Message", exact=True).fill("<img src=x> & <b>bold</b>")
    tab.keyboard.press("Enter")
    assert tab.locator("article .text").inner_text() == "<img src=x> & <b>bold</b>"
    assert tab.locator("article .text *").count() == 0


def test_mrkdwn_is_drawn_and_only_web_links_are_links(tab, url, client):
    text = "*Hi <@U0ANN>* in <#C0OPEN>, snake_case_name\n&gt; quoted\n```a &lt; *b*```<https://a.example|A> <ftp:x|B>"
    client.chat_postMessage(channel="U0ANN", text=text)
    tab.goto(url)
    drawn = tab.locator("article .text")
    assert drawn.locator("strong").inner_text() == "Hi @Ann"
    assert "#open, snake_case_name" in drawn.inner_text()
    assert [drawn.locator(tag).all_inner_texts() for tag in ("blockquote", "pre", "a")] == [
        ["quoted"],
        ["a < *b*"],
        ["A"],
    ]


def test_rich_text_is_drawn_with_its_styles_and_never_parsed(tab, url, client):
    exact = {"type": "text", "text": "*a*  &lt; :eyes: <b>"}
    blocks = [rich("section", exact, {"type": "user", "user_id": "U0ANN", "style": {"bold": True}})]
    client.chat_postMessage(channel="U0ANN", text="Hi", blocks=[*blocks, rich("preformatted", exact)])
    tab.goto(url)
    assert tab.locator("article strong .mention").inner_text() == "@Ann"
    assert tab.locator("article .text").all_inner_texts() == [f"{exact['text']}@Ann", exact["text"]]


def test_a_form_shows_errors_by_field_and_sends_every_kind_of_entry(tab, url, app):
    sent = {}

    @app.command("/steward")
    def open_form(ack, command, client):
        client.views_open(trigger_id=command["trigger_id"], view=FORM)
        ack()

    @app.view("form")
    def save(ack, view):
        sent.update({block: list(state["entry"].values())[1] for block, state in view["state"]["values"].items()})
        ack()

    app.options("entry")(lambda ack, body: ack(options=[option(f"{body['value']}1")]))
    tab.goto(url)
    tab.get_by_label("Message", exact=True).fill("/steward form")
    tab.keyboard.press("Enter")
    assert tab.get_by_label("Start").input_value() == "2030-01-07T09:00"
    tab.get_by_label("Start").fill("2030-07-01T14:00")
    tab.get_by_label("Desk").fill("D")
    tab.get_by_role("option", name="D1").click()
    tab.get_by_label("Coffee").check()
    tab.get_by_label("Owner").select_option(label="Ann")
    tab.get_by_role("button", name="Save").click()
    assert "Seats" in tab.locator(".input", has_text="Please complete").inner_text()
    tab.get_by_label("Seats").fill("6")
    tab.get_by_role("button", name="Save").click()
    tab.get_by_role("dialog").wait_for(state="hidden")
    assert sent == {
        "title": "Stand-up",
        "seats": "6",
        "start": datetime(2030, 7, 1, 12, tzinfo=UTC).timestamp(),
        "day": "2030-01-08",
        "hour": "09:00",
        "room": option("Etna"),
        "desk": option("D1"),
        "extras": [option("Coffee")],
        "owner": "U0ANN",
    }


def test_a_message_carries_the_names_of_its_attachments(tab, url, slack):
    tab.goto(url)
    tab.locator("#files").set_input_files({"name": "lid.jpg", "mimeType": "image/jpeg", "buffer": b"photo"})
    tab.get_by_role("button", name="help").click()
    tab.get_by_text("lid.jpg").wait_for()
    assert [file["name"] for file in slack.workspace.messages[0].files] == ["lid.jpg"]
