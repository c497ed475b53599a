"""Whole requests, from Slack to the stand-in for Stripe and the customer's mail."""

from contextlib import closing

import pytest

from bot.playground.loopback import HangUp
from bot.playground.sample import EMPLOYEE, HELP, LEAD
from tests.faults.patches import no_look_before_repeat
from tests.processes import applied
from tests.skills.refunds.steps import await_approval, credit
from tests.skills.refunds.stripe.stand_in import BUYER, TOKEN_ENV, StripeStandIn


@pytest.fixture
def stripe(office):
    with closing(StripeStandIn(office.clock)) as stripe:
        office.open({TOKEN_ENV: stripe.key}, refunds=stripe.settings, mail=office.mailbox.settings)
        yield stripe


@pytest.fixture
def order(stripe):
    return stripe.sell(12900, customer=stripe.add_customer())


@pytest.mark.parametrize(("patches", "refunds"), [([], [4000]), ([no_look_before_repeat], [4000, 4000])])
def test_an_outage_of_a_week_pays_once_thanks_to_the_look(office, stripe, order, patches, refunds):
    card = await_approval(office, "40", order)
    assert "Test account" in card.words
    stripe.lose_replies = 1
    with applied(patches):
        office.approve(LEAD, card)
        assert office.mailbox.mails == []
        office.advance(days=7)
    assert (stripe.refunds, [run.state for run in office.runs()]) == (refunds, ["SUCCEEDED"])
    assert [mail.recipients for mail in office.mailbox.mails] == [[BUYER]]


def test_a_refund_is_followed_while_it_is_pending_and_after_it_is_paid(office, stripe, order):
    stripe.new_refunds = ("pending", "insufficient_funds")
    office.approve(LEAD, await_approval(office, "40", order))
    assert "balance at Stripe is too low" in office.posts(EMPLOYEE).words
    [refund] = stripe.all("refund")
    stripe.outage = HangUp
    office.advance(days=2)
    assert (office.runs()[0].state, office.mailbox.mails) == ("EXECUTING", [])

    stripe.outage = None
    stripe.settle(refund["id"], "succeeded")
    office.advance(hours=1)
    assert (office.runs()[0].state, len(office.mailbox.mails)) == ("SUCCEEDED", 1)

    stripe.settle(refund["id"], "failed", "lost_or_stolen_card")
    office.advance(days=20)
    assert (office.runs()[0].state, stripe.refunds) == ("FAILED", [4000])
    assert "lost or stolen" in office.posts(EMPLOYEE).words
    assert "lost or stolen" in office.posts(HELP).words


def test_a_credit_waits_out_throttling_and_is_undone_only_while_unspent(office, stripe, order):
    [first], [second] = credit(office, 10, order), credit(office, 15, order)
    stripe.invoice(stripe.objects[order]["customer"], 500)
    stripe.throttle = 1
    office.undo(EMPLOYEE, second)
    office.advance(seconds=2)
    assert "already used some of this credit" in office.undo(EMPLOYEE, first).words
    assert stripe.entries == [-1000, -1500, 500, 1500]
