import pytest
from pydantic import ValidationError

from bot.cli.wiring import open_steward, skill_problems
from bot.skills.booking.settings import BookingRules


@pytest.mark.parametrize(
    ("written", "mend"),
    [
        ({"who": None}, "this is empty"),
        ({"closed": ["24.12.2030"]}, "write a day such as"),
        ({"closed": [{"from": "2030-12-24", "to": "2030-12-20"}]}, "must come after"),
        ({"quota": 0}, "number of bookings ahead"),
        ({"longest": 4}, "with its unit"),
    ],
)
def test_a_rule_that_cannot_be_read_says_how_to_write_it(written, mend):
    with pytest.raises(ValidationError, match=mend):
        BookingRules.model_validate(written)


def test_names_of_groups_and_sites_are_checked_at_the_start(office):
    office.open(
        booking={"longest": {"value": "4h", "approvers": "facility"}},
        sites={"Berlin": {"managers": ["lead"]}},
        resources=[{"id": "fuji", "who": "sales", "site": "Berlim"}],
    )
    problems = [one for one in skill_problems(office.steward) if not one.warning]
    assert [one.key for one in problems] == [
        ("booking", "longest", "approvers"),
        ("sites", "Berlin", "managers"),
        ("resources", 0, "who"),
        ("resources", 0, "site"),
    ]
    assert "did you mean `facilities`" in problems[0].mend


def test_a_repeated_id_and_an_unknown_scenario_are_named(office):
    office.configure(resources=[{"id": "fuji"}, {"id": "Fuji"}, {"id": "etna", "scenario": "bordroom"}])
    steward = open_steward(office.env)
    problems = list(skill_problems(steward))
    steward.database.close()
    assert [problem.key for problem in problems] == [("resources", 1, "id"), ("resources", 2, "scenario")]
    assert "bordroom" in problems[1].mend
