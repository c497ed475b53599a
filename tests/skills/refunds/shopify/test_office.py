"""Whole requests, from Slack to Shopify."""

import pytest

from bot.playground.loopback import HangUp
from bot.playground.sample import ADMIN, EMPLOYEE, HELP, LEAD
from bot.testing.base_office import MONEY
from bot.testing.office import UNDO
from tests.skills.refunds.shopify.store import CARD
from tests.skills.refunds.steps import await_approval, credit
from tests.workflow.steps import states

pytestmark = pytest.mark.slow


@pytest.fixture
def office(office, shop):
    return office.open({"SHOPIFY_SECRET": shop.secret}, refunds=shop.settings, scenarios=MONEY)


def test_a_refund_whose_reply_is_lost_is_followed_until_paid_and_is_paid_once(office, shop):
    shop.sell()
    shop.statuses[CARD], shop.faults["CreateRefund"] = "PENDING", HangUp
    card = await_approval(office, 40, "#1001")
    assert "Refund $40.00 on order #1001?" in card.words
    office.approve(LEAD, card)
    shop.keys.clear()
    office.advance(seconds=5)
    assert states(office) == ["EXECUTING"]
    shop.refunds[0]["sent"][0]["status"] = "SUCCESS"
    office.advance(minutes=1)
    assert (states(office), shop.refunded()) == (["SUCCEEDED"], [[(CARD, 40)]])


def test_a_refund_that_partly_fails_goes_to_a_person_and_its_notice_is_never_sent(office, shop):
    office.open(mail=office.mailbox.settings)
    shop.sell(paid={"gift_card": "30.0", CARD: "99.0"})
    shop.statuses[CARD] = "PENDING"
    office.approve(LEAD, await_approval(office, 40, "1001"))
    shop.refunds[0]["sent"][1]["status"] = "FAILURE"
    office.advance(minutes=1)
    assert states(office) == ["HANDED_OFF"]
    assert "$30.00" in office.posts().words
    assert "once it is paid" in office.posts(LEAD).words
    office.press(ADMIN, office.posts(HELP)[0], "It went through")
    office.advance(minutes=10)
    assert (states(office), office.mailbox.mails) == (["SUCCEEDED"], [])


def test_a_credit_is_undone_once_and_one_with_no_answer_is_not_sent_again(office, shop):
    shop.sell()
    credit(office, 10, "1001")
    shop.faults["CreateDebit"] = HangUp
    office.undo(EMPLOYEE, *office.posts(EMPLOYEE).having(UNDO))
    assert (states(office), shop.balance(), office.posts().having(UNDO)) == (["SUCCEEDED"], 0, [])

    shop.faults["CreateCredit"] = HangUp
    credit(office, 15, "1001")
    office.advance(minutes=1)
    assert (states(office), shop.balance()) == (["SUCCEEDED", "HANDED_OFF"], 15)
