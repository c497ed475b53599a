"""Tools that a skill makes at start, from its settings and with a JSON Schema of their own."""

import sys
from zoneinfo import ZoneInfo

import pytest

from bot.config.problems import SetupError
from bot.contract.arguments import parse
from bot.contract.forms import fields_of
from bot.sdk import Refusal, arguments_from_schema
from bot.testing import EMPLOYEE, use

DESK = """
from bot.sdk import *

ORDERED = []

class Desk(Settings):
    supplies: dict[str, dict]

class Order(WriteTool):
    effect = Effect.IRREVERSIBLE
    def __init__(self, kind, schema):
        self.name, self.scenario, self.description = f"order_{kind}", kind, f"Order {kind}."
        self.arguments = arguments_from_schema(schema)
    def propose(self, context, arguments):
        facts = [Fact(name, str(value)) for name, value in arguments]
        return Proposal(arguments=arguments, question="Order?", recommendation=self.name, impact="None.", facts=facts)
    def commit(self, context, proposal):
        ORDERED.append(dict(proposal.arguments))
        return Receipt(text="Ordered.")

skill = Skill("desk", settings=Desk, make_tools=lambda desk: [Order(*kind) for kind in desk.supplies.items()])
"""
PENS = {
    "type": "object",
    "properties": {"count": {"type": "integer", "maximum": 9}, "copy": {"type": "string", "title": "Label"}},
    "required": ["count"],
    "additionalProperties": False,
}
CONFIG = {"supplies": {"pens": PENS, "tea": {"type": "object"}}, "scenarios": {"pens": {"level": "L2"}}}


def parsed(schema, given):
    return dict(parse(arguments_from_schema({"type": "object", **schema}), given, ZoneInfo("UTC")))


def test_the_model_is_told_each_made_tool_with_its_own_schema(open_with):
    office = open_with(DESK, **CONFIG)
    office.say(EMPLOYEE, "what can I order", "Pens and tea.")
    tools = {tool["name"]: tool for tool in office.model.requests[-1]["tools"]}
    assert tools["order_tea"]["description"] == "Order tea."
    assert tools["order_pens"]["input_schema"]["properties"]["count"] == {"type": "integer", "maximum": 9}


def test_a_made_tool_gets_a_card_and_a_form_and_commits_the_exact_values(open_with):
    office = open_with(DESK, **CONFIG)
    card = office.ask(EMPLOYEE, "some pens", use("order_pens", count=2, copy=" blue ", reason="Asked for."))
    assert "maximum of 9" in office.edit(EMPLOYEE, card, count=12)["count"]
    office.edit(EMPLOYEE, card, count=3, copy="red")
    for card in office.cards():
        office.approve(office.config["admins"][0], card)
    assert sys.modules["team_notes"].ORDERED == [{"count": 3, "copy": "red"}]


@pytest.mark.parametrize(
    ("supplies", "cause"),
    [({"big pens": PENS}, "needs a `name`"), ({"pens": {"type": "array"}}, '"type": "object"'), (7, "supplies")],
)
def test_a_tool_that_cannot_be_made_stops_the_start(open_with, supplies, cause):
    with pytest.raises(SetupError, match=cause):
        open_with(DESK, supplies=supplies)


def test_values_that_fit_the_schema_are_not_touched():
    given = {"text": "  007 ", "model_config": [1, {"a": None}], "_id": "12"}
    assert parsed({"properties": {"text": {"type": "string"}}}, given) == given


@pytest.mark.parametrize(("given", "cause"), [({}, "'count' is a required"), ({"count": 1, "size": 2}, "'size'")])
def test_a_call_that_breaks_the_schema_is_refused_with_the_cause(given, cause):
    with pytest.raises(Refusal) as refusal:
        parsed(PENS, given)
    assert cause in repr(refusal.value.reason).replace("\\", "")


def test_a_form_has_a_field_for_each_simple_property():
    schema = {
        "type": "object",
        "properties": {
            "count": {"type": ["null", "integer"], "title": "How many"},
            "size": {"$ref": "#/definitions/size"},
            "page": {"type": "string", "format": "uri"},
            "tags": {"type": "array"},
            "anything": True,
        },
        "definitions": {"size": {"enum": ["S", "L"]}},
    }
    fields = fields_of(arguments_from_schema(schema), {})
    assert {field.label: field.kind for field in fields} == {"How many": "integer", "Size": "choice", "Page": "text"}


def pens(**properties):
    return {"pens": {"type": "object", "properties": properties}}


def test_a_value_may_be_named_keys():
    assert parsed({}, {"keys": 2}) == {"keys": 2}


def test_a_tool_need_not_be_hashable(open_with):
    office = open_with(DESK.replace("    effect =", "    __hash__ = None\n    effect ="), **CONFIG)
    assert office.ask(EMPLOYEE, "some pens", use("order_pens", count=2, reason="Asked for.")).buttons


def test_saving_an_untouched_form_makes_no_new_version(open_with):
    office = open_with(DESK, supplies=pens(count={"type": ["integer", "null"]}, urgent={"type": "boolean"}))
    office.edit(EMPLOYEE, office.ask(EMPLOYEE, "some pens", use("order_pens", count=None, reason="Asked for.")))
    assert office.runs()[0].version == 1


@pytest.fixture
def outdated_card(office, open_with):
    """A card for eight pens, in an office that has since allowed five at most."""
    open_with(DESK, supplies=pens(count={"type": "integer"}))
    card = office.ask(EMPLOYEE, "eight pens", use("order_pens", count=8, reason="Asked for."))
    open_with(DESK, supplies=pens(count={"type": "integer", "maximum": 5}))
    return card


def test_a_card_that_a_stricter_schema_refuses_can_be_edited_to_fit(office, outdated_card):
    office.edit(EMPLOYEE, outdated_card, count=3)
    assert office.runs()[0].proposal["arguments"] == {"count": 3}


@pytest.mark.parametrize("is_rejected", [False, True])
def test_a_card_that_a_stricter_schema_refuses_blocks_no_new_request(office, outdated_card, is_rejected):
    if is_rejected:
        office.reject(EMPLOYEE, outdated_card)
    office.say(EMPLOYEE, "try again with two pens", use("order_pens", count=2, reason="Asked for."))
    assert len(office.runs()) == 2
