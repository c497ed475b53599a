import json
import re

import pytest
from sqlmodel import select

from bot.agent import transcript
from bot.playground.sample import COLLEAGUE, EMPLOYEE, GENERAL
from bot.testing.model import Reply, text, together, use
from models.conversations import ModelCall


def results(office):
    return [json.loads(block["content"]) for block in office.model.results()]


def test_the_reads_before_an_approved_call_do_not_run_again(office, board, book):
    card = office.ask(EMPLOYEE, "somewhere quiet", together(use("look"), use("look")), book(), "It is on the card.")
    assert results(office)[-1]["status"] == "waiting"
    office.confirm(card)
    assert office.runs()[0].state == "SUCCEEDED"
    assert board.looks == 2
    assert len(office.model.requests) == 3


def test_two_writes_in_one_reply_are_decided_apart_and_the_model_hears_of_both(office, book, sent):
    first, second = office.say(EMPLOYEE, "two rooms", together(book(), book("etna", 16))).having("decision.approve")
    office.reject(EMPLOYEE, first)
    office.confirm(second)
    assert "All set." in office.say(EMPLOYEE, "and now", "All set.").words
    assert [run.state for run in office.runs()] == ["REJECTED", "SUCCEEDED"]
    assert re.search("Fuji.*Rejected.*Etna.*Done", sent(-1))


def test_the_model_is_told_of_an_edit(office, book, sent):
    card = office.ask(EMPLOYEE, "somewhere quiet", book())
    office.edit(EMPLOYEE, card, start=office.at("15:00"), end=office.at("16:00"))
    office.say(EMPLOYEE, "is that all")
    assert "Edited by" in sent(-1)
    assert "15:00–16:00" in sent(-1)


def test_a_message_is_answered_while_a_card_is_open_and_the_card_still_works(office, book):
    card = office.ask(EMPLOYEE, "somewhere quiet", book())
    assert "Sunny." in office.say(EMPLOYEE, "how is the sky", "Sunny.").words
    office.confirm(card)
    assert office.runs()[0].state == "SUCCEEDED"


def test_a_correction_replaces_the_run_that_it_names(office, book):
    office.ask(EMPLOYEE, "somewhere quiet", book())
    office.ask(EMPLOYEE, "elsewhere and later", book("etna", 17, replaces=office.runs()[0].id))
    assert [run.state for run in office.runs()] == ["WITHDRAWN", "AWAIT_CONFIRMATION"]


def test_a_write_that_may_act_alone_is_done_by_the_time_of_its_result(office, board):
    office.say(EMPLOYEE, "put up a note", together(use("pin", text="Cake", reason="Asked."), use("look")))
    pinned, seen = results(office)
    assert pinned["status"] == "done"
    assert seen == {"pins": ["Cake"]}


def test_everyone_gets_one_prompt_and_their_own_time_and_history(office, sent):
    office.workspace.person(COLLEAGUE).tz = "Pacific/Auckland"
    office.say(EMPLOYEE, "my secret plan")
    with office.paused():
        office.say(COLLEAGUE, "is it too late to ring Berlin")
        office.clock.advance(hours=5)
    first, second = office.model.requests
    assert first["system"] == second["system"]
    assert first["tools"] == second["tools"]
    assert second["cache_control"] == {"type": "ephemeral"}
    assert "Monday 2030-01-07 21:00, Pacific/Auckland" in sent()
    assert "secret" not in sent()


def test_writes_gain_a_required_reason_and_hidden_tools_are_out_of_reach(office, board):
    office.say(EMPLOYEE, "open it up", use("unlock"))
    tools = {tool["name"]: tool["input_schema"] for tool in office.model.requests[0]["tools"]}
    assert tools["pin"]["required"] == ["reason"]
    assert "replaces" in tools["pin"]["properties"]
    assert "reason" not in tools["look"]["properties"]
    assert "unlock" not in tools
    assert board.looks == 0
    assert results(office)[0]["tools"] == list(tools)


def test_a_refusal_reaches_the_model_as_an_error_with_its_data(office, book):
    office.confirm(office.ask(COLLEAGUE, "somewhere quiet", book()))
    office.say(EMPLOYEE, "somewhere quiet", book())
    assert office.model.results()[0]["is_error"]
    assert results(office)[0].keys() > {"error"}


def test_a_call_that_has_failed_twice_is_not_run_again(office, board):
    board.faults = [TimeoutError()] * 4
    office.say(EMPLOYEE, "keep trying", *[use("look")] * 3, use("look", text="another"))
    assert board.looks == 3
    assert "failed twice" in results(office)[2]["error"]


@pytest.mark.parametrize("reason", ["max_tokens", "refusal", "model_context_window_exceeded", "something_new"])
def test_a_reply_that_ends_badly_runs_nothing_and_the_conversation_goes_on(office, board, reason):
    broken = together(text("Half a thou"), use("pin", text="Cake")).stopped(reason)
    [told] = office.say(EMPLOYEE, "put up a note", broken)
    assert "Half" not in told.words
    assert "Here." in office.say(EMPLOYEE, "still with me", "Here.").words
    assert board.pins == []


def test_a_paused_turn_is_sent_back_as_it_is(office):
    [answer] = office.say(EMPLOYEE, "think hard", text("So far…").stopped("pause_turn"), "Done thinking.")
    assert "Done thinking." in answer.words
    assert office.model.requests[-1]["messages"][-1]["role"] == "assistant"


@pytest.mark.parametrize("empty", [text(" "), Reply((), "end_turn")])
def test_an_empty_reply_is_reported_and_the_conversation_goes_on(office, empty):
    assert "no answer" in office.say(EMPLOYEE, "say nothing", empty).words
    assert "Here." in office.open(model="another").say(EMPLOYEE, "still with me", "Here.").words


def test_thinking_is_kept_until_the_tools_change_and_then_stripped_once(office, sent, monkeypatch):
    office.say(EMPLOYEE, "first thing", use("look"), "First.")
    office.say(EMPLOYEE, "second thing")
    assert sent().count('"signature"') == 2
    monkeypatch.undo()
    office.restart().say(EMPLOYEE, "third thing")
    office.say(EMPLOYEE, "fourth thing")
    assert sent().count('"signature"') == 1
    assert "first thing" in sent()


def test_history_is_bounded_and_cut_between_requests(office, sent, monkeypatch):
    monkeypatch.setattr(transcript, "MOST_MESSAGES", 10)
    for number in range(6):
        office.say(EMPLOYEE, f"thing {number}", use("look"), "Seen.")
    assert max(len(request["messages"]) for request in office.model.requests) <= 13
    assert "thing 0" not in sent()
    assert "thing 4" in sent()


def test_once_a_private_tool_is_used_a_thread_is_answered_by_direct_message(office):
    [public] = office.say(EMPLOYEE, "@Steward how is the sky", "Sunny.", channel=GENERAL)
    where = {"channel": GENERAL, "thread": public.thread_ts}
    office.say(EMPLOYEE, "@Steward where am I due", use("list_bookings"), "At the doctor.", **where)
    office.say(EMPLOYEE, "@Steward say it once more", "The doctor, I said.", **where)
    assert office.posts(EMPLOYEE).words.count("doctor") == 2
    assert "doctor" not in office.posts(GENERAL).words
    assert "direct message" in office.posts(GENERAL)[-1].words


def test_a_message_is_marked_while_the_model_thinks(office):
    def marks(_):
        office.process.work()
        return f"Marks: {len(office.workspace.history(EMPLOYEE)[0].reactions)}"

    assert "Marks: 1" in office.say(EMPLOYEE, "think hard", marks).words
    assert office.workspace.history(EMPLOYEE)[0].reactions == []


@pytest.mark.parametrize(
    ("config", "microdollars"),
    [
        ({}, (1000 + 500 + 200) * 2 + 100 * 10),
        ({"model": "unheard-of"}, (1000 + 500 + 200) * 10 + 100 * 50),
        ({"model": "local", "prices": {"local": {"input": 0, "output": 0}}}, 0),
    ],
)
def test_each_call_is_stored_with_its_cost(office, config, microdollars):
    usage = {"input_tokens": 1000, "cache_creation_input_tokens": 400, "cache_read_input_tokens": 2000}
    office.open(**config).say(EMPLOYEE, "how is the sky", text("Sunny.").costing(output_tokens=100, **usage))
    with office.steward.read() as tx:
        call = tx.session.exec(select(ModelCall)).one()
    assert call.user_id == EMPLOYEE
    assert call.cache_read_tokens == 2000
    assert call.microdollars == microdollars
