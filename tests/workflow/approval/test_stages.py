"""Routes of several stages, tried on store credits: the manager, and over 20 the facilities group too."""

import copy
from datetime import timedelta

import pytest

from bot.config.problems import SetupError
from bot.playground.sample import ADMIN, APPROVER, COLLEAGUE, EMPLOYEE, FACILITIES, LEAD, SECOND_APPROVER
from bot.runtime import people
from bot.testing.model import use
from bot.workflow import runs
from tests.workflow.steps import await_approval, states

MANAGER = {"approvers": "manager"}
ROUTE = [MANAGER, {"approvers": "facilities", "over": 20}]


def open_route(office, stages=ROUTE, manager=COLLEAGUE, **credit):
    office.open_shop(scenarios={"credit": {"level": "L2", "approvers": None, "stages": stages, **credit}})
    set_manager(office, manager)
    return office


def set_manager(office, manager):
    with office.steward.write() as tx:
        people.record(tx, EMPLOYEE).manager = manager
        runs.check_approvals(tx)
    office.work()


def ask(office, amount="30", **more):
    """Ask for a credit and confirm it. Return the requester's card."""
    credit = use("grant_credit", order_id="SO-1042", amount=amount, reason="It was late.", **more)
    office.confirm(card := office.ask(EMPLOYEE, "make it up to that customer", credit))
    return card


def only_card(office, place):
    [card] = office.cards()
    assert [card] == office.cards(place)
    return card


def test_stages_are_asked_in_order_and_every_card_shows_how_far_it_has_come(office):
    own = ask(open_route(office))
    first = only_card(office, COLLEAGUE)
    assert f"● Stage 1, manager <@{COLLEAGUE}>: deciding now" in first.words
    assert "○ Stage 2, facilities: still to come" in first.words
    office.approve(APPROVER, first)
    assert "not one of the approvers" in office.ephemerals(APPROVER).words
    stale = copy.copy(first)
    office.approve(COLLEAGUE, first)
    second = only_card(office, FACILITIES)
    for card in (own, first, second):
        assert f"✓ Stage 1, manager <@{COLLEAGUE}>: approved\n" in card.words
        assert "● Stage 2, facilities: deciding now" in card.words
    office.approve(APPROVER, stale)
    assert "decided already" in office.ephemerals(APPROVER).words
    office.approve(APPROVER, second)
    assert [(run.state, run.decided_by) for run in office.runs()] == [("SUCCEEDED", APPROVER)]
    assert f"<@{COLLEAGUE}>" in second.words.partition("Approvals:")[2]


@pytest.mark.parametrize(("amount", "state"), [("20", "SUCCEEDED"), ("20.01", "AWAIT_APPROVAL")])
def test_a_stage_applies_only_strictly_over_its_amount(office, amount, state):
    ask(open_route(office), amount)
    office.approve(COLLEAGUE, only_card(office, COLLEAGUE))
    assert states(office) == [state]


def test_an_amount_over_a_stages_takes_the_whole_route_at_any_level(office):
    open_route(office, level="L4")
    office.say(EMPLOYEE, "a little", use("grant_credit", order_id="SO-1043", amount="5", reason="Late."))
    office.say(EMPLOYEE, "more", use("grant_credit", order_id="SO-1042", amount="30", reason="Late."))
    assert states(office) == ["SUCCEEDED", "AWAIT_APPROVAL"]
    only_card(office, COLLEAGUE)


def test_nobody_counts_in_two_stages(office):
    ask(open_route(office, manager=APPROVER))
    office.approve(APPROVER, only_card(office, APPROVER))
    second = only_card(office, FACILITIES)
    assert "at another stage" in office.approve(APPROVER, second).words
    assert "Nothing is waiting" in office.command(APPROVER, "pending").words
    office.approve(SECOND_APPROVER, second)
    assert states(office) == ["SUCCEEDED"]


def test_nor_does_anyone_count_twice_as_a_cover(office):
    ask(open_route(office))
    office.command(APPROVER, f"away <@{COLLEAGUE}> until Friday")
    office.approve(COLLEAGUE, only_card(office, COLLEAGUE))
    office.approve(COLLEAGUE, only_card(office, FACILITIES))
    assert "at another stage" in office.ephemerals(COLLEAGUE).words


def test_one_group_can_be_asked_twice_for_two_signatures(office):
    ask(open_route(office, [{"approvers": "facilities"}, {"approvers": "facilities", "over": 20}]))
    office.approve(APPROVER, only_card(office, FACILITIES))
    office.approve(APPROVER, only_card(office, FACILITIES))
    assert states(office) == ["AWAIT_APPROVAL"]
    office.approve(SECOND_APPROVER, only_card(office, FACILITIES))
    assert states(office) == ["SUCCEEDED"]


def test_a_stage_that_the_earlier_one_has_used_up_goes_to_the_admins(office):
    ask(open_route(office, [MANAGER, {"approvers": "leads"}], manager=LEAD))
    office.approve(LEAD, only_card(office, LEAD))
    office.approve(ADMIN, office.cards(ADMIN)[0])
    assert states(office) == ["SUCCEEDED"]


def test_each_stage_has_its_own_quorum(office):
    ask(open_route(office, [MANAGER, {"approvers": "facilities", "quorum": 2}]))
    office.approve(COLLEAGUE, only_card(office, COLLEAGUE))
    office.approve(APPROVER, card := only_card(office, FACILITIES))
    assert f"Approved so far by <@{APPROVER}>." in card.words
    office.approve(SECOND_APPROVER, card)
    assert states(office) == ["SUCCEEDED"]


def test_an_edit_runs_the_route_afresh(office):
    ask(open_route(office))
    office.approve(COLLEAGUE, only_card(office, COLLEAGUE))
    office.edit(APPROVER, only_card(office, FACILITIES), amount="25")
    again = only_card(office, COLLEAGUE)
    assert "25" in again.words
    assert states(office) == ["AWAIT_APPROVAL"]
    office.approve(COLLEAGUE, again)  # the edit was its maker's yes
    assert [(run.state, run.amount[:2], run.decided_by) for run in office.runs()] == [("SUCCEEDED", "25", APPROVER)]


@pytest.mark.parametrize("manager", [None, EMPLOYEE, "gone"])
def test_with_no_manager_the_admins_decide_and_silence_does_not(office, manager):
    office.open(scenarios={"boardroom": {"approvers": "manager", "on_timeout": "proceed"}})
    office.workspace.person(COLLEAGUE).deleted = True
    set_manager(office, COLLEAGUE if manager == "gone" else manager)
    card = await_approval(office, days=3)
    assert card in office.cards(ADMIN)
    office.advance(hours=10, every=timedelta(hours=1))
    assert states(office) == ["AWAIT_APPROVAL"]


def test_silence_may_answer_for_a_manager_but_never_for_a_route_of_two(office):
    office.open(scenarios={"boardroom": {"approvers": None, "stages": [MANAGER], "on_timeout": "proceed"}})
    set_manager(office, COLLEAGUE)
    await_approval(office, days=3)
    office.advance(hours=3)
    office.open(scenarios={"boardroom": {"stages": [MANAGER, {"approvers": "leads"}]}})
    await_approval(office, days=4)
    office.advance(hours=10, every=timedelta(hours=1))
    assert states(office) == ["SUCCEEDED", "AWAIT_APPROVAL"]


def test_each_stage_has_its_own_timeout_and_escalation(office):
    ask(open_route(office, [MANAGER | {"timeout": "10m"}, {"approvers": "facilities", "timeout": "5h"}]))
    office.advance(minutes=35, every=timedelta(minutes=5))
    office.approve(ADMIN, office.cards(ADMIN)[0])
    second = only_card(office, FACILITIES)
    assert "not one of the approvers" in office.approve(LEAD, second).words
    office.advance(hours=4)
    assert office.cards(LEAD) == []
    office.advance(hours=2)
    assert not [post for post in office.posts(COLLEAGUE)[-1:] if post.ts > second.ts]  # no reminder of a past stage
    office.approve(LEAD, office.cards(LEAD)[0])
    assert states(office) == ["SUCCEEDED"]  # the admin's yes still counts for the stage that had reached them


def test_a_new_manager_is_asked_and_the_old_ones_yes_lapses(office):
    ask(open_route(office))
    office.approve(COLLEAGUE, only_card(office, COLLEAGUE))
    set_manager(office, LEAD)
    office.approve(LEAD, only_card(office, LEAD))
    office.approve(APPROVER, only_card(office, FACILITIES))
    assert states(office) == ["SUCCEEDED"]


def test_a_cover_who_becomes_the_manager_can_say_yes_again(office):
    open_route(office).command(COLLEAGUE, f"away <@{LEAD}> until Friday")
    ask(office)
    office.approve(LEAD, office.cards(LEAD)[0])
    set_manager(office, LEAD)
    office.approve(LEAD, office.cards(LEAD)[0])
    office.approve(APPROVER, only_card(office, FACILITIES))
    assert states(office) == ["SUCCEEDED"]


def test_a_new_manager_has_the_whole_timeout_to_object(office):
    office.open(scenarios={"boardroom": {"approvers": "manager", "on_timeout": "proceed"}})
    set_manager(office, COLLEAGUE)
    await_approval(office, days=3)
    office.advance(minutes=119)
    set_manager(office, LEAD)
    office.advance(minutes=119)
    assert states(office) == ["AWAIT_APPROVAL"]
    office.advance(minutes=2)
    assert states(office) == ["SUCCEEDED"]


def test_a_run_that_waits_goes_on_when_its_scenario_gains_stages(office):
    card = await_approval(office, days=3)
    stages = [{"approvers": "leads"}, {"approvers": "facilities"}]
    office.open(scenarios={"boardroom": {"approvers": None, "stages": stages}})
    assert "not one of the approvers" in office.approve(APPROVER, card).words
    office.advance(minutes=2)
    office.approve(LEAD, only_card(office, LEAD))
    office.approve(APPROVER, only_card(office, FACILITIES))
    assert states(office) == ["SUCCEEDED"]


def test_taking_out_the_stage_that_a_run_waits_in_carries_nothing_out_by_itself(office):
    ask(open_route(office))
    office.approve(COLLEAGUE, only_card(office, COLLEAGUE))
    office.open(scenarios={"credit": {"stages": [MANAGER]}}).advance(minutes=2)
    assert states(office) == ["AWAIT_APPROVAL"]
    office.approve(COLLEAGUE, office.cards(COLLEAGUE)[0])
    assert states(office) == ["SUCCEEDED"]


def test_a_run_whose_stage_was_taken_out_still_escalates(office):
    ask(open_route(office))
    office.approve(COLLEAGUE, only_card(office, COLLEAGUE))
    office.open(scenarios={"credit": {"stages": [MANAGER]}}).advance(hours=8, every=timedelta(hours=1))
    office.approve(ADMIN, office.cards(ADMIN)[0])
    assert states(office) == ["SUCCEEDED"]


def test_an_offices_own_group_called_manager_keeps_the_name(office):
    office.open(groups={"manager": {"members": [LEAD]}}, scenarios={"boardroom": {"approvers": "manager"}})
    set_manager(office, COLLEAGUE)
    assert [await_approval(office)] == office.cards(LEAD)


@pytest.mark.parametrize(
    ("credit", "mend"),
    [
        ({"stages": [MANAGER], "approvers": "leads"}, "approvers: `stages` takes the place of this"),
        (
            {"stages": [{"approvers": "manger"}]},
            "stages.0.approvers: there is no group `manger`; did you mean `manager`",
        ),
        ({"stages": [MANAGER | {"quorum": 2}]}, "stages.0.quorum: a person has one manager"),
        ({"stages": [{"approvers": "leads", "quorum": 2}]}, "leads has 1 members, too few"),
        ({"stages": [MANAGER | {"over": 5}]}, "give one stage no `over`"),
        ({"stages": [MANAGER, MANAGER | {"over": "1,000"}]}, "stages.1.over: found `1,000`; write a number"),
        ({"stages": [MANAGER, MANAGER | {"over": {"usd": 5}}]}, "write a currency by its three capitals"),
        ({"stages": []}, "this list is too short"),
    ],
)
def test_a_mistake_in_the_stages_is_named(office, credit, mend):
    with pytest.raises(SetupError, match=mend):
        office.open_shop(scenarios={"credit": {"approvers": None, **credit}})
