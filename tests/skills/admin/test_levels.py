import pytest

from bot.playground.sample import ADMIN, EMPLOYEE, SECOND_ADMIN
from tests.skills.admin.steps import at_level, audited, book
from tests.workflow import steps
from tests.workflow.steps import states


@pytest.mark.parametrize(
    ("level", "plain", "sensitive"),
    [
        ("L0", "HANDED_OFF", "HANDED_OFF"),
        ("L1", "HANDED_OFF", "HANDED_OFF"),
        ("L2", "AWAIT_CONFIRMATION", "AWAIT_CONFIRMATION"),
        ("L3", "SUCCEEDED", "AWAIT_CONFIRMATION"),
        ("L4", "SUCCEEDED", "AWAIT_CONFIRMATION"),
        ("L5", "SUCCEEDED", "SUCCEEDED"),
    ],
)
def test_each_level_works_as_it_says(office, level, plain, sensitive):
    office.command(ADMIN, "ceiling L5")
    office.command(ADMIN, f"level booking {level}")
    book(office)
    office.say(EMPLOYEE, "somewhere to prepare for the lawsuit", steps.book(office, "etna"))
    assert states(office) == [plain, sensitive]
    office.advance(days=1)
    assert ("Daily review" in office.posts(ADMIN).words) == (level == "L3")


def test_a_change_is_audited_and_announced_and_shows_the_record(office):
    office.confirm(*book(office))
    assert "Finished cases*\n1" in office.command(ADMIN, "LEVEL  Booking l4").words
    assert "changed booking from L2 to L4" in office.posts(SECOND_ADMIN).words
    assert "Nothing has changed" in office.command(ADMIN, "level booking L4").words
    [(actor, detail)] = audited(office, "level.set")
    assert actor == ADMIN
    assert detail["before"] == "L2"
    assert detail["after"] == "L4"


def test_the_list_says_why_a_scenario_works_below_its_level(office):
    at_level(office, "L4").command(ADMIN, "ceiling l3")
    assert "set to L4, but works at L3" in office.command(ADMIN, "level").words
    office.command(ADMIN, "stop")
    listed = office.command(ADMIN, "level").words
    assert "because the stop switch is on and the ceiling is L3" in listed
    assert "admin-" not in listed


def test_a_level_survives_restarts_until_the_configured_one_changes(office):
    office.command(ADMIN, "level booking L4")
    book(office.open(decisions={"timeout": "1h"}), 1)
    book(at_level(office, "L1"), 2)
    book(at_level(office, "L2"), 3)
    assert states(office) == ["SUCCEEDED", "HANDED_OFF", "AWAIT_CONFIRMATION"]


@pytest.mark.parametrize(
    ("who", "command", "why"),
    [
        (EMPLOYEE, "level booking L4", "Only Steward's admins"),
        (ADMIN, "level boking L3", "no scenario “boking”"),
        (ADMIN, "level admin-promotion L4", "no scenario"),
        (ADMIN, "level booking L6", "L0 to L5"),
        (ADMIN, "ceiling high", "L0 to L5"),
        (ADMIN, "level refund L3", "irreversible, so it never passes L2"),
        (ADMIN, "level credit L5", "never passes L4"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(office, who, command, why):
    assert why in office.open_shop().command(who, command).words
    assert audited(office, "level.set") == []
    assert audited(office, "ceiling.set") == []
    assert office.runs() == []


def test_money_needs_a_loss_cap(office):
    office.open_shop(scenarios={"credit": {"level": "L2", "loss_cap": None, "daily_cap": None}})
    assert "needs a loss cap" in office.command(ADMIN, "level credit L3").words


def test_only_admins_see_the_levels_and_the_switch_at_home(office):
    assert "Stop Steward" not in office.home(EMPLOYEE).buttons
    office.press(ADMIN, office.home(ADMIN), "Stop Steward")
    home = office.workspace.homes[ADMIN]
    assert "booking" in home.words
    assert "Resume" in home.buttons
