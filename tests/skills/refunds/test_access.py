import pytest

from bot.cli.wiring import skill_problems
from bot.playground.sample import COLLEAGUE, EMPLOYEE, LEAD
from tests.skills.refunds.steps import await_approval, credit, sent
from tests.workflow.steps import states


def problems(office):
    return {(".".join(problem.key), problem.warning) for problem in skill_problems(office.steward)}


def test_the_skill_is_off_without_its_key(office):
    assert "get_order" not in office.open(refunds=None).steward.registry.tools


def test_only_requesters_read_orders_by_any_tool(office):
    office.open(scenarios={"refund": {"requesters": [EMPLOYEE]}})
    for text in ("show order SO-1042", "refund order SO-1042", "give order SO-1042 a credit of 900"):
        assert office.say(COLLEAGUE, text).words == "You may not ask for this."
    assert office.shop.requests == []
    assert "Blue flask" in office.say(EMPLOYEE, "show order SO-1042").words


def test_credits_may_have_requesters_of_their_own(office):
    office.open(scenarios={"refund": {"requesters": [EMPLOYEE]}, "credit": {"requesters": [COLLEAGUE]}})
    credit(office, 5, who=EMPLOYEE)
    credit(office, 7, who=COLLEAGUE)
    assert office.shop.credits == [7]


def test_a_request_dies_with_its_requesters_right_to_ask(office):
    card = await_approval(office, 20)
    office.open(scenarios={"refund": {"requesters": [COLLEAGUE]}})
    office.approve(LEAD, card)
    assert states(office) == ["DENIED"]
    assert sent(office) == []


def test_open_requesters_are_a_warning(office):
    assert problems(office) == {("scenarios.refund.requesters", True), ("scenarios.credit.requesters", True)}
    assert problems(office.open(scenarios={"refund": {"requesters": "leads"}})) == set()


@pytest.mark.parametrize("token", [None, "“quoted”"])
def test_an_unusable_token_stops_the_start(office, token):
    assert ("refunds.token_env", False) in problems(office.open({"SHOP_TOKEN": token}))


def test_money_with_nobody_to_approve_stops_the_start(office):
    office.open(admins=None, scenarios={"refund": None})
    assert {key for key, warning in problems(office) if not warning} == {"scenarios.refund.approvers"}
