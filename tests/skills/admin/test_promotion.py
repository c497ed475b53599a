from datetime import timedelta

import pytest

from bot.contract.notices import Call
from bot.contract.refusals import Refusal
from bot.playground.sample import ADMIN, EMPLOYEE, LEAD, SECOND_ADMIN
from bot.runtime import people
from bot.workflow import controls, requests
from tests.skills.admin.steps import book, proposed_again
from tests.workflow.steps import states


def require_review(office, **requirements):
    return office.open(autonomy={"promotion": {"effects": ["reversible"], "min_cases": 0, **requirements}})


def level(office):
    with office.steward.read() as tx:
        return controls.state_of(tx, "booking").level.name


def test_a_refusal_gives_all_that_is_missing_with_the_numbers(office):
    require_review(office, min_cases=2000).open(admins=[ADMIN])
    office.confirm(*book(office, 1))
    office.reject(EMPLOYEE, *book(office, 2))
    book(office, 3)
    refusal = office.command(ADMIN, "level booking L3").words
    assert "needs 2,000 and has 2, which is 1,998 short" in refusal
    assert "needs under 1% and has 50% (1 of 2)" in refusal
    assert "second admin" in refusal


def test_a_second_admin_is_shown_the_record_and_four_questions_and_silence_is_no_yes(office):
    require_review(office).command(ADMIN, "level booking L3")
    [card] = office.cards()
    assert [card] == office.cards(SECOND_ADMIN)
    for words in ("Finished cases", "an error cost?", "Who would notice?", "How soon?", "Can it be undone?"):
        assert words in card.words
    assert "waiting already" in office.command(ADMIN, "level booking L4").words
    office.advance(days=1)
    assert level(office) == "L2"
    office.confirm(card)
    assert level(office) == "L3"


def test_going_back_to_a_reviewed_level_is_immediate_and_going_past_it_is_not(office):
    require_review(office).command(ADMIN, "level booking L3")
    office.confirm(*office.cards())
    office.command(ADMIN, "level booking L0")
    office.restart().command(ADMIN, "level booking L3")
    office.command(ADMIN, "level booking L4")
    assert level(office) == "L3"
    assert states(office) == ["SUCCEEDED", "AWAIT_APPROVAL"]


def test_going_back_to_the_configured_level_is_immediate(office):
    require_review(office, min_cases=9).open(scenarios={"booking": {"level": "L4"}})
    office.command(ADMIN, "level booking L1")
    office.command(ADMIN, "level booking L4")
    assert level(office) == "L4"


def test_a_low_ceiling_is_no_way_round_the_review(office):
    require_review(office, min_cases=9)
    for command in ("ceiling L2", "level booking L4", "ceiling L4"):
        office.command(ADMIN, command)
    book(office)
    assert states(office) == ["AWAIT_CONFIRMATION"]


def test_another_finished_case_does_not_change_the_card(office):
    require_review(office).command(ADMIN, "level booking L3")
    office.confirm(*book(office))
    shown, now = proposed_again(office, "promote_scenario")
    assert now == shown


def test_a_new_error_brings_the_record_up_to_date(office):
    require_review(office, max_error_rate=0.9).command(ADMIN, "level booking L3")
    office.confirm(*book(office, 1))
    office.reject(EMPLOYEE, *book(office, 2))
    _, (_, [cases, errors, *_], _) = proposed_again(office, "promote_scenario")
    assert (cases.value, errors.value.values["share"]) == (2, "50%")


def test_the_record_is_checked_again_at_commit(office):
    require_review(office).command(ADMIN, "level booking L3")
    office.reject(EMPLOYEE, *book(office))
    office.confirm(*office.cards())
    assert level(office) == "L2"
    assert states(office)[0] == "DENIED"


def test_someone_who_is_no_longer_an_admin_promotes_nothing(office):
    require_review(office).command(ADMIN, "level booking L3")
    office.open(admins=[SECOND_ADMIN, LEAD]).confirm(*office.cards(SECOND_ADMIN))
    assert level(office) == "L2"
    assert states(office) == ["DENIED"]


def test_a_cover_who_is_no_admin_is_no_second_admin(office):
    with require_review(office).steward.write() as tx:
        away = people.record(tx, SECOND_ADMIN)
        away.cover, away.away_until = LEAD, tx.now + timedelta(days=1)
    office.command(ADMIN, "level booking L3")
    assert office.cards(SECOND_ADMIN) != []
    assert office.cards() == office.cards(SECOND_ADMIN)


def test_other_approvers_in_config_are_no_second_admin(office):
    require_review(office).open(scenarios={"admin-promotion": {"approvers": "leads"}})
    office.command(ADMIN, "level booking L3")
    office.confirm(*office.cards(LEAD))
    assert level(office) == "L2"
    assert states(office) == ["DENIED"]


@pytest.mark.parametrize(
    "call",
    [
        Call("promote_scenario", {"scenario": "booking", "level": "L3"}),
        Call("undo_batch", {"scenario": "booking", "since": "2020-01-01T00:00Z"}),
    ],
)
def test_the_hidden_tools_refuse_all_but_admins(office, call):
    require_review(office).confirm(*book(office))
    with pytest.raises(Refusal) as refused:
        requests.request(office.steward, people.admit(office.steward, EMPLOYEE), call, requests.Origin("key"))
    assert "admins" in refused.value.reason.template


def test_the_card_does_not_call_a_promotion_final(office):
    require_review(office).command(ADMIN, "level booking L3")
    assert "cannot be undone" not in office.cards().words
    assert "never goes ahead by itself" in office.cards().words
