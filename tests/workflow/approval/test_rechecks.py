import copy
from dataclasses import replace
from datetime import timedelta

from sqlmodel import update

from bot.playground.sample import ADMIN, COLLEAGUE, EMPLOYEE, LEAD, SECOND_ADMIN
from bot.runtime.steward import Job
from models.runs import Run
from tests.skills.refunds.steps import FLASK, await_approval, sent
from tests.workflow.steps import ask_for, states

CHANGED = "The facts have changed"


def test_a_second_card_for_an_order_is_redrawn_when_the_first_is_paid(office):
    second = await_approval(office.open_shop(), 40)
    seen = copy.copy(second)
    office.approve(LEAD, await_approval(office, 50, who=COLLEAGUE))
    assert "1 earlier refund, of $50.00" in second.words
    assert CHANGED in office.approve(LEAD, seen).words
    assert office.shop.refunds == [50]
    office.approve(LEAD, second)  # the requester is not asked again
    assert office.shop.refunds == [50, 40]


def test_an_approval_asks_again_if_the_other_system_changed_just_before_it(office):
    card = await_approval(office.open_shop(), 40)
    office.shop.record("credits", FLASK, "30.00")
    [again] = office.approve(LEAD, card)
    assert "1 earlier credit, of $30.00" in again.words
    assert sent(office) == []
    office.approve(LEAD, again)
    assert office.shop.refunds == [40]


def test_a_waiting_card_follows_the_other_system(office):
    card = await_approval(office.open_shop(), 40)
    office.shop.add(replace(office.shop.orders[FLASK], paid="99.00"))
    office.advance(minutes=1)
    assert "$99.00" in card.words
    assert "facts had changed" in office.command(ADMIN, f"audit {office.runs()[0].id}").words


def test_votes_toward_a_quorum_do_not_outlast_their_facts(office):
    office.open_shop(scenarios={"refund": {"approvers": "admins", "quorum": 2}})
    office.confirm(office.ask(EMPLOYEE, "refund order SO-1045 by 40"))
    office.approve(ADMIN, office.cards(ADMIN)[0])
    office.shop.record("refunds", "SO-1045", "30.00")
    office.advance(minutes=1)
    office.approve(SECOND_ADMIN, office.cards(SECOND_ADMIN)[0])
    assert sent(office) == []


def test_a_warning_that_goes_away_asks_nobody_again(office):
    other = await_approval(office.open_shop(), 10, who=COLLEAGUE)
    card = await_approval(office, 40)
    seen = copy.copy(card)
    office.reject(LEAD, other)
    assert "⚠" not in card.words
    office.approve(LEAD, seen)
    assert office.shop.refunds == [40]


def test_a_card_says_while_it_cannot_be_done_and_can_be_edited_to_fit(office):
    card = await_approval(office.open_shop(), 100)
    office.shop.record("credits", FLASK, "60.00")
    office.advance(minutes=1)
    assert "this can't be done. Only $69.00 is left" in card.words
    office.edit(LEAD, card, amount="69")
    office.approve(LEAD, card)
    assert office.shop.refunds == [69]


def test_a_new_warning_keeps_a_card_from_going_ahead_by_silence(office):
    card = ask_for(office)
    office.command(EMPLOYEE, "book")
    office.submit(office.form(EMPLOYEE), resource_id="etna", start=office.at("14:00"), end=office.at("15:00"))
    office.advance(minutes=1)
    assert "already has Etna" in card.words
    office.advance(hours=3, every=timedelta(hours=1))
    assert states(office) == ["EXPIRED", "SUCCEEDED"]


def test_an_outage_of_the_other_system_leaves_the_card_as_it_is(office):
    card = await_approval(office.open_shop(), 40)
    words, office.shop.failures["GET"] = card.words, 503
    office.advance(minutes=5, every=timedelta(minutes=1))
    assert card.words == words


def test_a_card_that_has_waited_long_is_checked_seldom(office):
    await_approval(office.open_shop(), 40)
    office.advance(hours=8)
    before = len(sent(office, "GET"))
    office.advance(hours=2, every=timedelta(minutes=5))
    assert len(sent(office, "GET")) - before == 2


def test_a_payment_that_the_order_system_does_not_show_yet_is_a_warning(office):
    office.approve(LEAD, await_approval(office.open_shop(), 50))
    office.shop.payments.pop()
    assert "Steward has given back $50.00" in office.ask(EMPLOYEE, "refund order SO-1042").words


def test_an_edit_approves_no_facts_that_its_card_did_not_show(office):
    card = await_approval(office.open_shop(), 40)
    office.shop.add(replace(office.shop.orders[FLASK], paid="45.00"))
    office.edit(LEAD, card, amount="39")
    assert CHANGED in office.form(LEAD).words
    assert sent(office) == []


def test_a_typed_yes_does_not_count_for_facts_that_changed_after_it(office):
    office.open_shop().say(EMPLOYEE, "refund 40 on order SO-1042")
    office.actions.say(EMPLOYEE, "yes")
    office.process.jobs.clear()
    office.shop.record("refunds", FLASK, "30.00")
    office.clock.advance(minutes=1)
    office.steward.wake(Job.RECHECK, "")
    office.work()
    office.sweep()
    assert states(office) == ["AWAIT_CONFIRMATION"]


def test_a_card_of_an_earlier_release_asks_again_for_a_changed_value(office):
    card = await_approval(office.open_shop(), 40)
    with office.steward.write() as tx:
        tx.session.exec(update(Run).values(release=None))
    office.shop.add(replace(office.shop.orders[FLASK], paid="45.00"))
    office.approve(LEAD, card)
    assert sent(office) == []
