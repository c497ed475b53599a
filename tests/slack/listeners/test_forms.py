from datetime import date

import pytest

from bot.playground.sample import COLLEAGUE, EMPLOYEE


@pytest.fixture
def form(office, canteen):
    office.command(EMPLOYEE, "lunch")
    return office.form(EMPLOYEE)


def test_every_kind_of_field_comes_back_and_a_form_needs_no_second_yes(office, form):
    entries = {"at": office.at("12:30"), "day": date(2030, 1, 9), "portions": 3, "tip": "2.50", "spicy": ["on"]}
    assert office.submit(form, dish="rice", guest=COLLEAGUE, **entries) == {}
    [run] = office.runs()
    assert run.state == "SUCCEEDED"
    assert run.proposal["arguments"] == {
        "dish": "rice",
        "at": "2030-01-08T12:30:00+01:00",
        "day": "2030-01-09",
        "portions": 3,
        "tip": "2.50",
        "size": "small",
        "spicy": True,
        "guest": COLLEAGUE,
        "table": "corner",
    }


def test_a_form_delivered_twice_makes_one_run(office, form):
    office.submit(form, dish="rice")
    office.actions.events.retry()
    assert len(office.runs()) == 1


def test_an_untouched_form_changes_nothing(office, canteen):
    card = canteen.order(at="2030-01-08T12:30", day="2030-01-09", tip="2.50", spicy=True, guest=COLLEAGUE)
    assert office.edit(EMPLOYEE, card) == {}
    assert [(run.state, run.version) for run in office.runs()] == [("SUCCEEDED", 1)]


@pytest.mark.parametrize(
    ("entries", "errors"),
    [
        ({"dish": "rice", "portions": 11}, {"portions": "That is too many portions."}),
        ({"dish": "nothing"}, {"dish": "The kitchen is closed."}),
        ({"dish": "fugu"}, {"dish": "Not at that table."}),
    ],
)
def test_a_refusal_shows_on_its_field_or_else_on_the_first(office, form, entries, errors):
    assert office.submit(form, **entries) == errors
    assert office.runs() == []


@pytest.mark.parametrize(
    ("entries", "dish"), [({"portions": 2}, "x" * 5000), ({"dish": "rice"}, "rice")], ids=["kept", "new"]
)
def test_text_too_long_for_an_input_is_kept_unless_it_is_replaced(office, canteen, entries, dish):
    assert office.edit(EMPLOYEE, canteen.order(dish="x" * 5000), **entries) == {}
    assert office.runs()[0].proposal["arguments"]["dish"] == dish


def test_a_form_that_was_overtaken_says_so(office, canteen):
    card = canteen.order()
    office.press(EMPLOYEE, card, "Edit")
    office.confirm(card)
    assert "already settled" in office.submit(office.form(EMPLOYEE), portions=2)["dish"]
