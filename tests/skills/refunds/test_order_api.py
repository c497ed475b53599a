import pytest

from bot.playground.loopback import Response
from bot.playground.sample import EMPLOYEE, HELP
from bot.playground.shop import Order
from bot.skills.refunds.providers import base
from bot.testing.model import use
from bot.testing.office import UNDO
from bot.workflow.commit import RETRY_AFTER_SECONDS
from tests.skills.refunds.steps import FLASK, credit, pay, sent
from tests.workflow.steps import book, states

ORDER = {"id": FLASK, "paid": "129.00", "currency": "USD", "refunds": [], "credits": []}
MOVED = Response(status=307, headers={"Location": "/elsewhere"})


@pytest.mark.parametrize("status", [400, 401, 404, 422])
def test_a_plain_no_fails_at_once(office, status):
    office.shop.failures["POST"] = status
    assert str(status) in credit(office, 10).words
    office.advance(minutes=1)
    assert states(office) == ["FAILED"]
    assert len(sent(office)) == 1


def test_any_other_answer_is_unknown_and_sent_again(office):
    unclear = [408, 429, 503, MOVED, Response(b"<html>", 201)]
    office.shop.failures["POST"] = Response.json({"id": None}, 201)
    credit(office, 10)
    for answer in unclear:
        assert states(office) == ["EXECUTING"]
        office.shop.failures["POST"] = answer
        office.advance(seconds=15)
    assert states(office) == ["HANDED_OFF"]
    assert [post.path for post in sent(office)] == ["/credits"] * 6


def test_a_try_that_hangs_is_cut_off_and_pays_once(office, monkeypatch):
    monkeypatch.setattr(base, "ANSWER_SECONDS", 0.5)
    office.shop.hangs.add("POST")
    credit(office, 10)
    assert states(office) == ["EXECUTING"]
    monkeypatch.undo()
    office.shop.hangs.clear()
    office.advance(seconds=1)
    assert states(office) == ["SUCCEEDED"]
    assert office.shop.credits == [10]


def test_two_hung_tries_leave_time_for_a_third_in_30_seconds(office):
    hung = base.CONNECT_SECONDS + base.ANSWER_SECONDS
    sweep = office.steward.config.decisions.sweep.total_seconds()
    assert sum(hung + wait + sweep for wait in RETRY_AFTER_SECONDS[:2]) < 30


@pytest.mark.parametrize(
    "answer", [500, 401, Response.json(ORDER | {"paid": "NaN"}), Response.json(ORDER | {"refunds": None})]
)
def test_a_look_up_that_breaks_is_a_failure_and_holds_the_next_write(office, answer):
    office.open(scenarios={"booking": {"level": "L4"}})
    office.shop.failures["GET"] = answer
    assert "⚠" in office.ask(EMPLOYEE, "somewhere to go over it", use("get_order", order_id=FLASK), book(office)).words


@pytest.mark.parametrize("order", [FLASK, "SO-404"])
def test_an_order_found_or_not_is_no_signal(office, order):
    office.open(scenarios={"booking": {"level": "L4"}})
    office.say(EMPLOYEE, "somewhere to go over it", use("get_order", order_id=order), book(office))
    assert states(office) == ["SUCCEEDED"]


def test_an_order_may_have_numbers_for_strings_and_more_fields(office):
    office.shop.failures["GET"] = Response.json(ORDER | {"id": 7, "paid": 19.9, "currency": "usd", "gift": True})
    assert "Order 7 has $19.90 left" in office.say(EMPLOYEE, "show order 7").words


def test_an_id_stays_one_step_of_the_path(office):
    office.shop.add(Order("A/../B?C#D 订", "Mug", "9.00"))
    office.say(EMPLOYEE, "make it up to them", pay("grant_credit", "A/../B?C#D 订", "1"))
    office.say(EMPLOYEE, "and the other", use("get_order", order_id=".."))
    assert office.shop.credits == [1]
    assert {request.path for request in sent(office, "GET")} == {"/orders/A%2F..%2FB%3FC%23D%20%E8%AE%A2"}


def test_undoing_a_credit_twice_is_safe_and_frees_the_cap(office):
    [receipt] = credit(office, 50).having(UNDO)
    office.shop.lose_replies = 1
    office.undo(EMPLOYEE, receipt)
    office.advance(seconds=1)
    assert states(office) == ["UNDONE"]
    assert office.shop.credits == []
    assert len(sent(office, "DELETE")) == 2
    credit(office, 50)
    assert office.shop.credits == [50]


@pytest.mark.parametrize("status", [404, 409])
def test_a_credit_that_still_stands_is_not_called_undone(office, status):
    [receipt] = credit(office, 10).having(UNDO)
    office.shop.failures["DELETE"] = status
    assert "could not be undone" in office.undo(EMPLOYEE, receipt).words
    assert states(office) == ["SUCCEEDED"]
    assert office.shop.credits == [10]


def test_whoever_must_check_an_unknown_outcome_sees_what_was_tried_but_no_sensitive_reason(office):
    office.open(scenarios={"credit": {"level": "L2"}}).shop.failures["POST"] = 503
    office.confirm(office.ask(EMPLOYEE, "settle the lawsuit", pay("grant_credit", FLASK, "10", reason="A lawsuit.")))
    office.confirm(*office.cards())
    for seconds in RETRY_AFTER_SECONDS:
        office.advance(seconds=seconds)
    [ticket] = office.posts(HELP)
    for fact in ("unknown", FLASK, "$10.00"):
        assert fact in ticket.words
    assert "lawsuit" not in ticket.words
