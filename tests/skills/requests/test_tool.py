import copy
import re

import pytest

from bot.playground.sample import ADMIN, COLLEAGUE, EMPLOYEE, FACILITIES, GENERAL, LEAD
from bot.skills.requests.settings import argument_name
from bot.testing import use
from bot.workflow.erasure import erase
from tests.skills.requests.steps import DAYS, REQUESTS, approved, submit


def states(office):
    return [run.state for run in office.runs()]


def test_a_form_goes_to_the_approver_and_then_once_to_the_group(office):
    entries = {
        "item": "Standing *desk*",
        "cost": "149.5",
        "needed by": "2030-02-01",
        "quantity": "20",
        "for": COLLEAGUE,
    }
    assert not submit(office, **entries)
    [card] = office.cards(LEAD)
    assert office.posts(FACILITIES) == []
    office.approve(LEAD, card)
    office.restart()

    [run], [ticket] = office.runs(), office.posts(FACILITIES)
    assert (run.state, run.scenario, run.amount) == ("SUCCEEDED", "purchase", "149.50")
    for shown in ("Standing", "$149.50", "Feb 1", "\n20", COLLEAGUE, f"for <@{EMPLOYEE}", f"by*\n<@{LEAD}"):
        assert shown in ticket.words
    assert "Passed on as ticket" in card.words
    assert len(office.posts(EMPLOYEE)) == 2  # the card on which they saw it wait, and the ticket


def test_the_model_is_shown_the_tool_with_names_that_its_api_takes(office):
    wish = use("request_time-off", **{argument_name(name): value for name, value in DAYS.items()}, note="")
    card = office.ask(EMPLOYEE, "@Steward I'm off to the coast", wish, channel=GENERAL)
    tools = {tool["name"]: tool for tool in office.model.requests[0]["tools"]}
    assert "Buy equipment" in tools["request_purchase"]["description"]
    for name in ("request_purchase", "request_time-off", "add_todo"):
        assert "defer_loading" not in tools[name]
        assert all(re.fullmatch(r"[\w-]{1,64}", one, re.ASCII) for one in tools[name]["input_schema"]["properties"])
    assert set(tools["request_purchase"]["input_schema"]["required"]) == {"item", "cost", "reason"}

    assert "請假: annual, Mon, Feb 4 – Fri, Feb 8" in card.words
    office.confirm(card)
    office.approve(LEAD, office.cards(LEAD)[0])
    assert states(office) == ["SUCCEEDED"]
    assert not re.search("請假|annual|Feb", office.posts(GENERAL).words)


def test_kinds_that_have_no_room_are_left_to_the_search_and_displace_nothing(office):
    office.open(requests={f"kind-{number}": REQUESTS["purchase"] for number in range(10)})
    office.say(EMPLOYEE, "ponder the sphinx", "Very well.")
    loaded = {tool["name"] for tool in office.model.requests[0]["tools"] if not tool.get("defer_loading")}
    assert {"request_purchase", "add_todo", "set_reminder"} <= loaded
    assert "request_kind-9" not in loaded


def test_values_that_cannot_be_meant_are_errors_at_their_fields(office):
    for cost in ("-5", "NaN", "Infinity", "1e999999999", "1000000000000", "9.999", "1e-999999999"):
        assert list(submit(office, item="Desk", cost=cost)) == ["cost"], cost
    assert list(submit(office, item=" ", cost="5")) == ["item"]
    assert list(submit(office, item="Desk", cost="5", quantity="0.00000001")) == ["quantity"]
    assert list(submit(office, item="Desk", cost="5", **{"needed by": "0202-01-01"})) == ["needed by"]
    assert submit(office, "time-off", **DAYS | {"to": "2030-02-01"}) == {"to": "To is before From."}
    assert office.runs() == []


def test_money_is_in_its_fields_own_currency(office):
    office.open(requests={"purchase": {"fields": {"cost": {"type": "money", "currency": "JPY"}}}})
    assert "¥1" in submit(office, item="Desk", cost="100.5")["cost"]
    submit(office, item="Desk", cost="100")
    assert office.runs()[0].proposal["amount"] == {"amount": "100", "currency": "JPY"}


def test_with_no_approvers_the_requesters_own_yes_sends_it_and_silence_does_not(office):
    office.open(scenarios={"purchase": None})
    office.ask(EMPLOYEE, "get me a mouse", use("request_purchase", item="Mouse", cost="20"))
    office.advance(hours=3)
    assert states(office) == ["EXPIRED"]

    seen = len(office.posts(EMPLOYEE))
    submit(office, item="Cable", cost="5")
    [ticket] = office.posts(FACILITIES)
    assert "No approval was needed" in ticket.words
    assert len(office.posts(EMPLOYEE)) == seen + 1

    submit(office, item="Server", cost="5000")
    assert "Server" in office.cards(ADMIN).words


@pytest.mark.parametrize(
    ("kind", "edit", "state"),
    [
        ("purchase", {"cost": "90", "quantity": "1", "item": "Used laptop"}, "SUCCEEDED"),
        ("purchase", {"cost": "101"}, "AWAIT_CONFIRMATION"),
        ("purchase", {"quantity": "3"}, "AWAIT_CONFIRMATION"),
        ("purchase", {"quantity": None}, "AWAIT_CONFIRMATION"),
        ("purchase", {"for": COLLEAGUE}, "AWAIT_CONFIRMATION"),
        ("time-off", {"to": "2030-02-06"}, "SUCCEEDED"),
        ("time-off", {"from": "2030-02-03", "to": "2030-02-06"}, "AWAIT_CONFIRMATION"),
        ("time-off", {"to": "2030-02-09"}, "AWAIT_CONFIRMATION"),
        ("time-off", {"假別": "sick"}, "AWAIT_CONFIRMATION"),
    ],
)
def test_an_edit_that_asks_for_more_goes_back_to_the_requester(office, kind, edit, state):
    submit(office, kind, **(DAYS if kind == "time-off" else {"item": "Laptop", "cost": "100", "quantity": "2"}))
    assert not office.edit(LEAD, office.cards(LEAD)[0], **edit)
    assert states(office) == [state]
    assert f"<@{LEAD}> changed" in office.posts(EMPLOYEE)[-1].words


@pytest.mark.parametrize(
    ("change", "state"),
    [
        ({"fields": {"quantity": None, "note": {"type": "text", "optional": True}}}, "SUCCEEDED"),
        ({"fields": {"budget": "text"}}, "DENIED"),
        ({"fields": {"item": "date"}}, "DENIED"),
        ({"fields": {"cost": None}}, "DENIED"),
        (None, "DENIED"),
        ({"fulfil": "leads"}, "AWAIT_APPROVAL"),
        ({"fields": {"cost": {"type": "money", "currency": "EUR"}}}, "AWAIT_APPROVAL"),
    ],
)
def test_a_kind_that_changes_while_a_request_waits_does_only_what_was_shown(office, change, state):
    submit(office, item="Laptop", cost="100")
    card = copy.copy(*office.cards(LEAD))
    office.reload(requests={"purchase": change})
    office.approve(LEAD, card)
    assert states(office) == [state]
    assert bool(office.posts(FACILITIES)) == (state == "SUCCEEDED")
    assert "went wrong" not in office.posts().words


def test_an_unconfirmed_request_that_no_longer_fits_says_so(office):
    card = office.ask(EMPLOYEE, "get me a mouse", use("request_purchase", item="Mouse", cost="20"))
    office.open(requests={"purchase": {"fields": {"budget": "text"}}}).advance(minutes=2)
    assert "budget: This is required." in card.words
    assert "has changed since it was made" in office.confirm(card).words
    assert states(office) == ["DENIED"]


def test_erasing_a_person_blanks_their_requests_even_of_a_kind_that_is_gone(office):
    _, ticket = approved(office)
    submit(office, "time-off", **DAYS)
    office.open(requests={"purchase": None})
    with office.steward.write() as tx:
        removed = erase(tx, EMPLOYEE, ADMIN)
    assert (removed["runs"], removed["tickets"]) == (2, 1)
    assert states(office) == ["SUCCEEDED", "WITHDRAWN"]
    assert not re.search("Laptop|annual", str([run.model_dump() for run in office.runs()]))
    office.press(ADMIN, ticket, "Resolve")
    assert "Laptop" not in ticket.words
