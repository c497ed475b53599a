import pytest

from bot.contract.notices import Button, Notice, RunCommand
from bot.contract.skill import Skill
from bot.playground.sample import APPROVER, COLLEAGUE, EMPLOYEE, SECOND_APPROVER


@pytest.fixture
def add_section(office, canteen, monkeypatch):
    """Give a function that adds a skill with this section of App Home."""
    return lambda home: monkeypatch.setitem(office.steward.registry.skills, "extra", Skill("extra", home=home))


def test_home_shows_what_waits_for_me_and_then_each_skills_sections(office, canteen):
    canteen.banquet()
    words = office.home(APPROVER).words
    assert words.index("Order soup?") < words.index("Canteen")
    assert "Order soup?" not in office.home(COLLEAGUE).words


def test_home_is_drawn_again_after_a_click_or_a_form_there(office, canteen):
    canteen.banquet(dish="rice")
    canteen.banquet(dish="soup")
    office.approve(APPROVER, office.home(APPROVER))
    assert "rice" not in office.workspace.homes[APPROVER].words
    office.reject(APPROVER, office.workspace.homes[APPROVER])
    assert "Nothing is waiting for you." in office.workspace.homes[APPROVER].words


def test_a_stale_click_on_home_is_answered_in_a_dialog(office, canteen):
    card = canteen.banquet()
    home = office.home(APPROVER)
    office.approve(SECOND_APPROVER, card)
    office.approve(APPROVER, home)
    assert "already settled" in office.form(APPROVER).words


def test_a_dialog_gives_way_to_the_form_that_its_button_opens(office, add_section):
    add_section(lambda _: [Notice("More", buttons=[Button("Help", RunCommand("help"))])])
    office.press(EMPLOYEE, office.home(EMPLOYEE), "Help")
    office.press(EMPLOYEE, office.form(EMPLOYEE), "What is waiting?")
    assert office.form(EMPLOYEE).words == "Nothing is waiting for you."


def test_a_full_home_keeps_to_slacks_limit_and_says_what_is_left_out(office, canteen, add_section):
    for number in range(12):
        canteen.order(dish=f"dish {number}")
    add_section(lambda _: [Notice("Filler")] * 80)
    home = office.home(EMPLOYEE)
    assert f"1 to {home.buttons.count('Approve')} of 12" in home.words
    assert "Canteen" in home.words
    assert home.words.endswith("There is more than fits here.")


def test_a_skill_that_breaks_does_not_hide_the_decisions(office, canteen, add_section):
    canteen.order()
    add_section(lambda _: 1 / 0)
    assert "Approve" in office.home(EMPLOYEE).buttons
