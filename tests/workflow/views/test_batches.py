"""An approver's lists: their order, their pages, and approving several cards from them."""

import re
from datetime import timedelta

from bot.playground.sample import ADMIN, APPROVER, COLLEAGUE, EMPLOYEE, LEAD, SECOND_APPROVER
from bot.slack.render import modals
from bot.testing.model import use
from tests.workflow.steps import await_approval, states

SEVERAL = "decision.several"


def await_several(office, count):
    return [await_approval(office, days=3 + number, title=f"Meeting {number}") for number in range(count)]


def open_batch(office, user=APPROVER):
    office.press(user, office.command(user, "pending")[0], SEVERAL)
    return office.form(user)


def test_what_is_about_to_lapse_comes_first_and_then_what_is_overdue(office):
    await_approval(office, days=5)
    office.advance(hours=3)
    await_approval(office, days=4)
    await_approval(office, days=0, at="12:30")
    for shown in (office.command(APPROVER, "pending").words, office.home(APPROVER).words):
        assert list(dict.fromkeys(re.findall(r"Boardroom for \D*(\d+)", shown))) == ["7", "12", "11"]


def test_pending_and_home_turn_pages_and_home_stays_on_its_page(office):
    await_several(office, 17)
    [first] = office.command(APPROVER, "pending")
    [second] = office.press(APPROVER, first, "Next page")
    assert (first.words.count("asked by"), second.words.count("asked by")) == (15, 2)
    assert "Page 2 of 2" in office.command(APPROVER, "pending 9").words
    assert "page's number" in office.command(APPROVER, "pending soon").words

    seen, home = [], office.home(APPROVER)
    while seen.extend(re.findall(r"Meeting (\d+)", home.words)) or "Next page" in home.words:
        office.press(APPROVER, home, "Next page")
        home = office.workspace.homes[APPROVER]
    assert seen == list(map(str, range(17)))
    office.press(APPROVER, home, "First page")
    office.press(APPROVER, office.workspace.homes[APPROVER], "Next page")
    office.press(APPROVER, office.workspace.homes[APPROVER], SEVERAL)
    form = office.form(APPROVER)
    office.submit(form, **dict.fromkeys(list(form.inputs)[1:], ()))
    assert states(office).count("SUCCEEDED") == 1
    assert "Meeting 0\n" not in office.workspace.homes[APPROVER].words


def test_several_are_shown_whole_and_those_left_ticked_are_approved(office):
    await_several(office, 3)
    form = open_batch(office)
    assert re.findall(r"Meeting \d", form.words) == ["Meeting 0", "Meeting 1", "Meeting 2"]
    office.submit(form, **{list(form.inputs)[1]: []})
    assert states(office) == ["SUCCEEDED", "AWAIT_APPROVAL", "SUCCEEDED"]
    assert "approved 2 requests" in office.form(APPROVER).words


def test_each_is_shown_with_its_small_print_and_what_does_not_fit_is_counted(office, monkeypatch):
    [card, *_] = await_several(office, 3)
    monkeypatch.setattr(modals, "VIEW_BLOCKS", 14)
    form = open_batch(office)
    [small_print] = [block for block in card.blocks if block["type"] == "context"]
    assert small_print["elements"] in [block.get("elements") for block in form.blocks]
    assert 0 < len(form.inputs) < 3
    assert f"Left out, for lack of room: {3 - len(form.inputs)}" in form.words


def test_each_yes_is_for_the_version_that_was_shown(office):
    cards = await_several(office.open(scenarios={"boardroom": {"quorum": 2}}), 3)
    form = open_batch(office)
    office.edit(SECOND_APPROVER, cards[0], title="Something else")
    office.reject(SECOND_APPROVER, cards[1])
    office.approve(SECOND_APPROVER, cards[2])
    office.submit(form)
    assert states(office) == ["AWAIT_APPROVAL", "REJECTED", "SUCCEEDED"]
    assert re.search("approved 1 request.*was edited.*already settled", office.form(APPROVER).words, re.DOTALL)


def test_a_warning_or_an_open_question_keeps_a_card_out_even_if_it_comes_late(office):
    cards = await_several(office, 3)
    office.press(APPROVER, cards[0], "decision.ask")
    office.submit(office.form(APPROVER), text="Why so large?")
    form = open_batch(office)
    assert len(form.inputs) == 2
    office.command(ADMIN, "stop")
    office.submit(form)
    assert set(states(office)) == {"AWAIT_APPROVAL"}
    assert SEVERAL not in office.command(APPROVER, "pending")[0].action_ids


def test_what_cannot_be_undone_is_never_offered(office):
    office.open_shop()
    for order in ("SO-1042", "SO-1044"):
        office.confirm(office.ask(EMPLOYEE, "money back", use("refund_order", order_id=order, amount="1", reason="x")))
    assert "2 decisions" in (listing := office.command(LEAD, "pending")[0]).words
    assert SEVERAL not in listing.action_ids


def test_someone_who_has_left_the_group_approves_none(office):
    await_several(office, 2)
    form = open_batch(office)
    office.open(groups={"facilities": {"members": [COLLEAGUE]}}).advance(every=timedelta(seconds=1), seconds=1)
    office.submit(form)
    assert set(states(office)) == {"AWAIT_APPROVAL"}
