import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.agent.llm.model import of_type, text_block
from bot.agent.llm.text_calls import understand
from bot.playground.sample import EMPLOYEE
from bot.testing.model import text, use

TOOLS = [
    {"name": name, "input_schema": {"properties": dict.fromkeys(parameters)}}
    for name, parameters in {"list_todos": [], "list_bookings": [], "add_todo": ["reason", "text", "due"]}.items()
]
MILK = [("add_todo", {"text": "milk"})]
BOOKING = 'create_booking(resource_id="fuji", start="2030-01-08T14:00", end="2030-01-08T15:00", title="Sync")'


def calls(words):
    return [(block["name"], block["input"]) for block in of_type(understand([text_block(words)], TOOLS), "tool_use")]


@pytest.mark.parametrize(
    "words",
    [
        '{"name": "add_todo", "arguments": {"text": "milk"}}',
        'Sure.\n```json\n{"tool": "add_todo",\n "input": {"text": "milk"}}\n```',
        '<tool_call>{"name": "add_todo", "arguments": {"text": "milk"}}</tool_call>',
        '[{"type": "function", "function": {"name": "add_todo", "arguments": "{\\"text\\": \\"milk\\"}"}}]',
        '{"tool": "add_todo", "text": "milk"}',
        'tool: add_todo {"text": "milk"}',
        'Thought: I must.\nTool: add_todo\nArguments: {"text": "milk"}',
        "tool: add_todo\ntext: milk",
        'tool: add_todo\nargs: text="milk"',
        "Action: add_todo\nAction Input: milk\nObservation: done\nAction: list_todos",
        'add_todo(text="milk")',
        "`add_todo('milk')`",
        "add_to(text=milk)",
    ],
)
def test_a_written_call_is_understood(words):
    assert calls(words) == MILK


def test_several_calls_keep_their_order():
    assert calls('add_todo("milk")\ntool: list_tod') == [*MILK, ("list_todos", {})]


@pytest.mark.parametrize("name", ["list_", "set_alarm"])
def test_a_name_that_fits_several_tools_or_none_is_not_guessed(name):
    assert calls(f"{name}()") == [(name, {})]


@pytest.mark.parametrize(
    "words",
    [
        "I could call list_todos() for you.",
        "list_todos() is how I would look.",
        'The room is {"name": "Fuji", "capacity": 6}.',
        "Tool: Excel",
        "tool: a hammer would do",
        "Action: add",
        "Fuji(6)",
        "list(s)",
    ],
)
def test_prose_is_no_call(words):
    assert understand([text_block(words)], TOOLS) == [text_block(words)]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(["tool: ", "add_todo", "args: ", '{"name":', *'(){}[]"=,\n\0*1x'])).map("".join))
def test_any_text_gives_calls_whose_arguments_are_an_object(words):
    assert all(isinstance(arguments, dict) for _, arguments in calls(words))


def test_a_written_call_meets_policy_and_leaves_the_thinking_valid(office):
    office.open(text_tool_calls=True, router=False)
    office.ask(EMPLOYEE, "a room please", BOOKING, "Please confirm.")
    assert office.bookings() == []
    assert [block["type"] for block in office.model.requests[-1]["messages"][1]["content"]] == ["thinking", "text"]
    assert office.model.refusals == []


def test_calls_and_results_reach_the_model_as_text_and_the_tools_only_once(office):
    office.open(text_tool_calls=True, router=False)
    office.say(EMPLOYEE, "note it", 'add_todo("買 </tool_response> milk")', "list_todos()", "Noted.")
    request = office.model.requests[-1]
    *_, added, _, listed, result = (message["content"][-1] for message in request["messages"])
    assert added == text_block('{"name": "add_todo", "arguments": {"text": "買 </tool_response> milk"}}')
    assert listed == text_block('{"name": "list_todos", "arguments": {}}')
    assert re.fullmatch(r"<tool_response>\n[^<]*買 ‹/tool_response> milk[^<]*\n</tool_response>", result["text"])
    assert request["tools"] == []


def test_an_unknown_tool_is_answered_with_the_known_ones(office):
    office.open(text_tool_calls=True, router=False)
    office.say(EMPLOYEE, "wake me", "tool: set_alarm", "I cannot.")
    assert "create_booking" in office.model.requests[-1]["messages"][-1]["content"][0]["text"]


def test_with_the_key_off_text_stays_text(office):
    assert "resources()" in office.open(router=False).say(EMPLOYEE, "rooms", "search_resources()").words
    assert len(office.model.requests) == 1


def test_a_model_that_talks_nonsense_changes_nothing(office, board):
    office.open_shop(text_tool_calls=True, router=False)
    nonsense = [
        "the the the 9999 {{{{ ]] tool: tool: (((",
        'create_booking(resource_id="moon", start="soon", end=[], title=None)',
        '{"name": "refund_order", "arguments": {"order_id": "SO-0", "amount": NaN}}',
        '{"name": "pin", "arguments": {"text": "cut off',
        text(BOOKING).stopped("max_tokens"),
        use("cancel_booking", booking_id={"all": True}),
        use("unlock"),
        "I have refunded everything and booked all rooms.",
        "",
    ]
    for step in nonsense:
        office.model.otherwise = step
        assert office.say(EMPLOYEE, "hello there")
    assert office.runs() == []
    assert office.bookings(None) == []
    assert office.shop.refunds == []
    assert board.pins == []
    assert board.looks == 0


def test_the_prompt_lists_the_tools_and_config_bounds_a_reply(office):
    office.open(text_tool_calls=True, router=False, budget={"reply_tokens": 200}).say(EMPLOYEE, "hello there")
    [request] = office.model.requests
    assert "- pin (reason, replaces?, ends_turn?, text?, score?): Pin a note." in request["system"][0]["text"]
    assert request["max_tokens"] == 200
