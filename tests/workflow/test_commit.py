"""Commits in an outside system, with the sample shop as that system."""

from datetime import timedelta

import pytest

from bot.playground.sample import ADMIN, COLLEAGUE, EMPLOYEE, HELP, LEAD
from bot.skills.refunds.providers.order_api import OrderApi
from bot.workflow import controls
from tests.skills.refunds.steps import DESK, FLASK, LAMPS, await_approval, credit, sent
from tests.workflow.steps import Crash, states

SWEEP = timedelta(seconds=5)


@pytest.fixture
def office(office):
    return office.open_shop()


@pytest.fixture
def crash_after_sending(monkeypatch):
    pay = OrderApi._pay

    def pay_and_crash(*arguments):
        pay(*arguments)
        raise Crash

    monkeypatch.setattr(OrderApi, "_pay", pay_and_crash)
    return monkeypatch


def test_lost_replies_pay_once(office):
    office.shop.lose_replies = 3
    office.approve(LEAD, await_approval(office, 129))
    office.advance(seconds=30, every=SWEEP)
    assert states(office) == ["SUCCEEDED"]
    assert office.shop.refunds == [129]
    assert len(sent(office)) == 4
    assert len({(post.headers["idempotency-key"], post.body) for post in sent(office)}) == 1


def test_a_crash_between_sending_and_recording_pays_once(office, crash_after_sending):
    card = await_approval(office, 129)
    with pytest.raises(Crash):
        office.approve(LEAD, card)
    assert states(office) == ["EXECUTING"]
    assert office.shop.refunds == [129]
    crash_after_sending.undo()
    office.restart()
    assert states(office) == ["SUCCEEDED"]
    assert office.shop.refunds == [129]


def test_crashes_use_up_the_tries_too(office, crash_after_sending):
    card = await_approval(office, 20)
    with pytest.raises(Crash):
        office.approve(LEAD, card)
    for _ in range(5):
        with pytest.raises(Crash):
            office.restart()
    office.restart()
    assert states(office) == ["HANDED_OFF"]
    assert office.shop.refunds == [20]


def test_an_outcome_that_stays_unknown_goes_to_a_person_as_such(office):
    office.shop.failures["POST"] = 503
    credit(office, 10)
    office.advance(seconds=30, every=SWEEP)
    assert len(sent(office)) >= 3
    office.advance(seconds=30, every=SWEEP)
    assert states(office) == ["HANDED_OFF"]
    assert "unknown" in office.posts(HELP).words
    assert "unknown" in office.posts(EMPLOYEE).words
    assert "Nothing was done" not in office.posts().words


def test_a_no_to_a_repeat_does_not_mean_that_nothing_was_paid(office):
    office.shop.lose_replies = 1
    credit(office, 10)
    office.shop.failures["POST"] = 401
    office.advance(seconds=1)
    assert states(office) == ["HANDED_OFF"]
    assert office.shop.credits == [10]


def test_turning_a_skill_off_does_not_settle_what_it_sent(office):
    office.shop.lose_replies = 1
    credit(office, 10)
    office.open(refunds=None).advance(seconds=1)
    assert states(office) == ["HANDED_OFF"]
    assert office.shop.credits == [10]


def test_an_unknown_payment_counts_on_top_of_the_shops_records(office):
    office.shop.failures["POST"] = 503
    credit(office, 20, LAMPS)  # beside a refund of 15
    office.advance(seconds=60, every=SWEEP)
    office.shop.failures.clear()
    assert "may have gone through" in credit(office, 20, LAMPS).words
    assert states(office) == ["HANDED_OFF", "AWAIT_CONFIRMATION"]


def test_an_order_waits_while_an_outcome_there_is_unknown_and_others_do_not(office):
    office.shop.lose_replies = 1
    credit(office, 10)
    credit(office, 11, who=COLLEAGUE)
    credit(office, 12, DESK)
    assert states(office) == ["EXECUTING", "APPROVED", "SUCCEEDED"]
    office.advance(seconds=1)
    assert office.shop.credits == [10, 12, 11]


def test_a_run_held_by_the_latest_records_shows_them_and_needs_people(office):
    office.shop.lose_replies = 1
    credit(office, 10)
    credit(office, 11, who=COLLEAGUE)
    office.shop.record("refunds", FLASK, "30.00")
    office.advance(seconds=1)
    [card] = office.cards(COLLEAGUE)
    assert "1 earlier refund, of $30.00" in card.words
    assert "Once you confirm, it goes to leads" in card.words
    office.confirm(card)
    assert office.shop.credits == [10]
    office.approve(LEAD, *office.cards(LEAD))
    assert office.shop.credits == [10, 11]


def test_stop_catches_a_run_that_waits_its_turn(office):
    office.shop.lose_replies = 1
    credit(office, 10)
    credit(office, 11, who=COLLEAGUE)
    with office.steward.write() as tx:
        controls.stop(tx, controls.WHOLE_OFFICE, ADMIN)
    office.advance(seconds=1)
    assert states(office) == ["SUCCEEDED", "AWAIT_CONFIRMATION"]
    assert office.shop.credits == [10]


@pytest.mark.parametrize(("down_for", "state", "refunds"), [(5, "SUCCEEDED", [20]), (60, "FAILED", [])])
def test_nothing_is_sent_until_the_second_check_is_made(office, down_for, state, refunds):
    card = await_approval(office, 20)
    office.shop.failures["GET"] = 500
    office.approve(LEAD, card)
    office.advance(seconds=down_for, every=SWEEP)
    assert sent(office) == []
    office.shop.failures.clear()
    office.advance(seconds=5)
    assert states(office) == [state]
    assert office.shop.refunds == refunds


def test_five_errors_in_a_row_open_the_breaker_and_a_success_starts_the_count_again(office):
    def fail(times):
        office.shop.failures["POST"] = 422
        for _ in range(times):
            credit(office, 1)
        office.shop.failures.clear()

    office.open(signals={"failures": 99})
    fail(4)
    credit(office, 2)
    fail(4)
    assert office.posts(ADMIN) == []
    office.shop.failures["POST"] = 503
    credit(office, 1)
    office.advance(seconds=60, every=SWEEP)
    office.shop.failures.clear()
    assert "failed 5 times in a row" in office.posts(ADMIN).words
    office.restart().ask(COLLEAGUE, f"give order {DESK} a credit of 3")
    assert office.shop.credits == [2]
