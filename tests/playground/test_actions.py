from datetime import UTC, date, datetime, time

import pytest
from slack_sdk.errors import SlackApiError

from tests.playground.blocks import button, field, option, plain

FUJI = option("Fuji")
CARD = [{"type": "actions", "elements": [button("edit", "Edit")]}]
FORM = {
    "type": "modal",
    "callback_id": "form",
    "title": plain("Edit"),
    "submit": plain("Save"),
    "blocks": [
        field("title", "plain_text_input", initial_value="Stand-up"),
        field("seats", "number_input", is_decimal_allowed=False, initial_value="4"),
        field("start", "datetimepicker", initial_date_time=1_900_000_000),
        field("day", "datepicker", initial_date="2030-01-08"),
        field("hour", "timepicker", initial_time="09:00"),
        field("room", "static_select", options=[FUJI], initial_option=FUJI),
        field("also", "checkboxes", options=[FUJI]) | {"optional": True},
    ],
}


@pytest.fixture
def card(slack, client):
    client.chat_postMessage(channel="C0OPEN", text="A card", blocks=CARD)
    return slack.workspace.messages[-1]


@pytest.fixture
def form(app, actions, card):
    @app.action("edit")
    def edit(ack, body, client):
        client.views_open(trigger_id=body["trigger_id"], view=FORM)
        ack()

    return actions.press("U0ANN", card, "Edit")


def test_a_mention_arrives_as_two_events_with_escaped_text(app, actions):
    events = []
    for kind in ("app_mention", "message"):
        app.event(kind)(lambda event: events.append((event["type"], event["text"])))
    actions.say("U0ANN", "@Steward R&D <b>", "C0OPEN")
    text = "<@U0STEWARD> R&amp;D &lt;b&gt;"
    assert events == [("app_mention", text), ("message", text)]


def test_a_commands_ack_is_shown_only_to_whoever_typed_it(app, actions):
    app.command("/steward")(lambda ack, command: ack(f"You said {command['text']}"))
    answer = actions.command("U0ANN", "/steward help", "C0OPEN")
    assert answer.words == "You said help"
    assert answer.only_for == "U0ANN"


def test_a_response_replaces_the_card_unless_told_not_to(app, actions, card):
    @app.action("edit")
    def edit(ack, respond):
        respond("Private", replace_original=False)
        respond("Replaced")
        ack()

    actions.press("U0ANN", card, "edit")
    assert card.words == "Replaced"


def test_a_shortcut_carries_another_apps_message_from_a_channel_that_steward_is_not_in(slack, app, actions):
    bodies = []

    @app.message_shortcut("steward.handle")
    def handle(ack, body, client, respond):
        bodies.append(body)
        client.views_open(trigger_id=body["trigger_id"], view=FORM)
        respond("On it")
        ack()

    mail = actions.post_as_app("Help desk", "C0SECRET", "It leaks")
    assert actions.shortcut("U0ANN", mail) is slack.workspace.modals["U0ANN"]
    [body] = bodies
    assert body["channel"] == {"id": "C0SECRET", "name": "secret"}
    assert body["message"].items() >= {"text": "It leaks", "subtype": "bot_message", "username": "Help desk"}.items()
    assert "user" not in body["message"]
    assert [(one.words, one.only_for) for one in slack.workspace.messages] == [("It leaks", None), ("On it", "U0ANN")]


def test_a_trigger_works_once(slack, client, form):
    with pytest.raises(SlackApiError, match="exchanged_trigger_id"):
        client.views_open(trigger_id=slack.called("views.open")[0]["trigger_id"], view=FORM)


def test_a_form_sends_its_entries_as_slack_does_and_closes(slack, app, actions, form):
    sent = {}

    @app.view("form")
    def save(ack, view):
        sent.update({block: list(state["entry"].values())[1] for block, state in view["state"]["values"].items()})
        ack()

    entries = {"seats": 6, "start": datetime.fromtimestamp(60, UTC), "day": date(2030, 2, 1), "hour": time(14, 30)}
    assert actions.submit(form, entries | {"also": ["fuji"]}) == {}
    assert sent == {
        "title": "Stand-up",
        "seats": "6",
        "start": 60,
        "day": "2030-02-01",
        "hour": "14:30",
        "room": FUJI,
        "also": [FUJI],
    }
    assert slack.workspace.modals == {}


def test_errors_keep_a_form_open(slack, app, actions, form):
    app.view("form")(lambda ack: ack(response_action="errors", errors={"start": "Taken"}))
    assert actions.submit(form, {"title": "", "seats": "1.5"}).keys() == {"title", "seats"}
    assert actions.submit(form) == {"start": "Taken"}
    assert slack.workspace.modals == {"U0ANN": form}
