import json
from datetime import timedelta
from decimal import Decimal

import pytest

from bot.playground.sample import COLLEAGUE, EMPLOYEE, GENERAL, HELP, LEAD
from bot.playground.shop import Order
from bot.testing.office import EDIT, UNDO
from tests.skills.refunds.steps import DESK, FLASK, LAMPS, await_approval, credit, pay, sent
from tests.workflow.steps import states


def test_a_refund_is_confirmed_approved_and_sent_with_its_reason(office):
    office.confirm(office.ask(EMPLOYEE, "refund order SO-1042 because it leaks", files=["lid.png"]))
    [card] = office.cards(LEAD)
    shown = ["Refund $129.00 on order SO-1042?", "Blue flask × 1", "*Paid*\n$129.00", "it leaks", "|lid.png>"]
    assert [fact for fact in shown if fact not in card.words] == []
    assert card.words.endswith("Approve refund\nChange amount\nReject\nAsk the requester")
    assert "⚠" not in card.words
    assert office.shop.refunds == []
    office.approve(LEAD, card)
    assert [json.loads(post.body) for post in sent(office)] == [
        {"order_id": FLASK, "amount": "129.00", "reason": "it leaks"}
    ]
    assert "Refunded $129.00 on order SO-1042." in office.posts(EMPLOYEE).words
    assert office.posts().having(UNDO) == []


def test_silence_never_sends_a_refund(office):
    await_approval(office, 20)
    office.ask(COLLEAGUE, "refund order SO-1043")
    office.advance(hours=12, every=timedelta(hours=2))
    assert states(office) == ["AWAIT_APPROVAL", "EXPIRED"]
    assert sent(office) == []


def test_the_card_warns_of_all_else_on_the_order(office):
    credit(office, 5, LAMPS)
    await_approval(office, 10, LAMPS, COLLEAGUE)
    words = office.ask(EMPLOYEE, "refund order SO-1043").words
    assert "Refund $70.00" in words
    assert "⚠ This order has 1 earlier refund, of $15.00." in words
    assert "⚠ This order has 1 earlier credit, of $5.00." in words
    assert "⚠ This order has 1 other open request." in words


def test_a_bad_amount_leaves_no_run(office):
    for amount in ["0", "-5", "129.01", "1.005", "NaN", "Infinity", "1e999999", "1e-999999", "lots", None, True]:
        office.say(EMPLOYEE, f"put it right, try {amount}", pay("refund_order", FLASK, amount))
        [result] = [
            block for block in office.model.requests[-1]["messages"][-1]["content"] if block["type"] == "tool_result"
        ]
        assert result["is_error"], amount
        assert "fault" not in str(result), amount
    assert office.runs() == []


def test_an_amount_has_no_more_places_than_its_currency(office):
    office.shop.add(Order("JP-1", "Fan", "3000", "JPY"))
    office.shop.add(Order("KW-1", "Fan", "3.125", "KWD"))
    assert "multiple of ¥1" in office.say(EMPLOYEE, "refund 10.5 on order JP-1").words
    assert "3.125" in office.ask(EMPLOYEE, "refund order KW-1").words


def test_a_sum_in_another_currency_is_not_taken_for_the_orders(office):
    assert "was paid in EUR" in office.say(EMPLOYEE, "refund 20 USD on order SO-1044").words
    assert office.runs() == []


def test_the_form_takes_a_number_and_refuses_a_bad_one(office):
    card = await_approval(office, 20)
    office.press(LEAD, card, EDIT)
    [field] = [block["element"] for block in office.form(LEAD).blocks if block["type"] == "input"]
    assert field["type"] == "number_input"
    assert field["initial_value"] == "20.00"
    for amount in ("0", "-1", "130", "1.234"):
        assert list(office.edit(LEAD, card, amount=amount)) == ["amount"]
    assert office.edit(LEAD, card, amount="12.5") == {}
    assert office.shop.refunds == [Decimal("12.50")]


def test_an_approvers_raise_goes_back_to_the_requester(office):
    office.edit(LEAD, await_approval(office, 40, DESK), amount="400")
    assert states(office) == ["AWAIT_CONFIRMATION"]
    assert office.shop.refunds == []
    [card] = office.cards(EMPLOYEE)
    assert "$400.00" in card.words
    office.confirm(card)
    assert office.shop.refunds == [400]


def test_two_approved_refunds_cannot_exceed_what_was_paid(office):
    cards = [await_approval(office, 100), await_approval(office, 90, who=COLLEAGUE)]
    with office.paused():
        for card in cards:
            office.approve(LEAD, card)
    assert sorted(states(office)) == ["DENIED", "SUCCEEDED"]
    assert len(office.shop.refunds) == 1
    assert "is left to give back" in office.posts().words


def test_an_order_whose_currency_changed_since_the_card_is_not_refunded(office):
    card = await_approval(office, 20)
    office.shop.add(Order(FLASK, "Blue flask", "129.00", "EUR"))
    office.approve(LEAD, card)
    assert states(office) == ["DENIED"]
    assert sent(office) == []


@pytest.mark.parametrize("text", ["show order SO-1042", "refund order SO-1042", "credit 60 to order SO-1042"])
def test_an_order_is_never_shown_in_a_channel(office, text):
    office.say(EMPLOYEE, f"@Steward {text}", channel=GENERAL)
    assert "Blue flask" in office.posts(EMPLOYEE).words
    assert "Blue flask" not in office.posts(GENERAL).words


def test_the_model_is_told_to_name_a_sum(office):
    office.say(EMPLOYEE, "tell me about refunds", "Gladly.")
    tools = {tool["name"]: tool["input_schema"] for tool in office.model.requests[0]["tools"]}
    for name in ("refund_order", "grant_credit"):
        assert tools[name]["required"] == ["order_id", "amount", "reason"]
        assert set(tools[name]["properties"]) == {
            "order_id",
            "amount",
            "currency",
            "notice",
            "reason",
            "replaces",
            "ends_turn",
        }


def test_a_raised_refund_is_owed_to_its_approver_though_the_requester_pressed_last(office):
    office.edit(LEAD, await_approval(office, 20), amount="30")
    office.advance(minutes=1)
    assert f"Approved by <@{LEAD}>" in office.confirm(*office.cards(EMPLOYEE)).words
    assert office.runs()[0].decided_by == LEAD


def test_at_l1_a_person_gets_the_draft(office):
    office.open(scenarios={"refund": {"level": "L1"}}).say(EMPLOYEE, "refund 20 on order SO-1042")
    assert "Refund $20.00 on order SO-1042" in office.posts(HELP).words


def test_a_file_stays_evidence_through_a_question_and_a_correction_but_not_for_the_next_order(office):
    office.say(EMPLOYEE, "this one leaks", "Which order is it?", files=["lid.png"])
    assert "lid.png" in office.ask(EMPLOYEE, "the flask", pay("refund_order", FLASK, "20"), "Anything else?").words
    correction = pay("refund_order", FLASK, "30", replaces=office.runs()[0].id)
    assert "lid.png" in office.ask(EMPLOYEE, "make it thirty", correction, "Anything else?").words
    assert "lid.png" not in office.ask(EMPLOYEE, "the lamps too", pay("refund_order", LAMPS, "5")).words
