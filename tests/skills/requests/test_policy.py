"""What a request must pass, and who learns what it holds."""

import pytest

from bot.playground.sample import ADMIN, APPROVER, EMPLOYEE, FACILITIES, HELP, LEAD
from bot.testing import use
from tests.skills.requests.steps import DAYS, submit

STAGES = [{"approvers": "leads"}, {"approvers": "facilities", "over": 1000}]
SICK = DAYS | {"假別": "sick"}


@pytest.mark.parametrize("level", ["L2", "L4"])
def test_an_amount_that_is_left_empty_takes_every_stage(office, level):
    office.open(
        requests={"purchase": {"fields": {"cost": {"type": "money", "optional": True}}}},
        scenarios={"purchase": {"approvers": None, "stages": STAGES, "level": level}},
    )
    submit(office, item="Server")
    office.approve(LEAD, *office.cards(LEAD))
    assert office.runs()[0].state == "AWAIT_APPROVAL"
    office.approve(APPROVER, *office.cards(FACILITIES))
    assert office.runs()[0].state == "SUCCEEDED"


def test_an_amount_that_is_left_empty_does_not_slip_under_a_cap(office):
    office.open(
        requests={"purchase": {"fields": {"cost": {"type": "money", "optional": True}}}},
        scenarios={"purchase": {"level": "L3", "loss_cap": 100}},
    )
    submit(office, item="Cable", cost="5")
    submit(office, item="Server")
    assert sorted(run.state for run in office.runs()) == ["AWAIT_APPROVAL", "SUCCEEDED"]
    assert "Server" in office.cards(LEAD).words


@pytest.mark.parametrize("level", ["L0", "L1"])
def test_carrying_it_out_from_a_hand_off_skips_no_stage(office, level):
    office.open(scenarios={"purchase": {"approvers": None, "stages": STAGES, "level": level}})
    submit(office, item="Server", cost="5000")
    office.press(ADMIN, *office.posts(HELP), "Carry it out")
    office.approve(LEAD, *office.cards(LEAD))
    assert not office.posts(FACILITIES).having("ticket.claim")
    office.approve(APPROVER, *office.cards(FACILITIES))
    assert len(office.posts(FACILITIES).having("ticket.claim")) == 1


def test_a_private_kind_is_kept_from_the_admins_lists_even_once_it_is_gone(office):
    office.open(requests={"time-off": {"private": True}})
    submit(office, "time-off", **SICK)
    office.reject(LEAD, *office.cards(LEAD))
    [run] = office.runs()
    shown = [office.command(ADMIN, words).words for words in ("whatif time-off L3", f"audit {run.id}")]
    office.reload(requests={"time-off": None}, scenarios={"time-off": None})
    for words in (*shown, office.command(ADMIN, f"audit {run.id}").words):
        assert "A private request" in words
        assert "sick" not in words


def test_a_private_kind_that_went_alone_is_reviewed_without_what_it_holds(office):
    office.open(requests={"time-off": {"private": True}}, scenarios={"time-off": {"level": "L3"}})
    submit(office, "time-off", **SICK)
    office.advance(days=1)
    [review] = [post for post in office.posts() if "Daily review" in post.words]
    assert "sick" not in review.words


def test_a_private_kind_reaches_the_hand_off_channel_only_once_it_is_shared(office):
    office.open(requests={"time-off": {"private": True}}, scenarios={"time-off": {"level": "L1"}})
    submit(office, "time-off", **SICK)
    [ticket] = office.posts(HELP)
    assert "sick" not in ticket.words
    office.press(EMPLOYEE, *office.posts(EMPLOYEE).having("ticket.share"), "Share")
    assert "sick" in ticket.words


@pytest.mark.parametrize(
    ("fields", "first", "second"),
    [
        ({"item": "text", "quantity": "number"}, {"item": "Pens", "quantity": 900}, {"item": "Pens", "quantity": 9}),
        ({"what": "long_text"}, {"what": "A pony"}, {"what": "A stapler"}),
    ],
)
def test_another_request_is_not_taken_for_one_that_was_rejected(office, fields, first, second):
    office.open(requests={"stock": {"fields": fields, "fulfil": "leads"}}, scenarios={"stock": {"approvers": "leads"}})
    office.confirm(office.ask(EMPLOYEE, "kindly see to my wish", use("request_stock", **first)))
    office.reject(LEAD, *office.cards(LEAD))
    office.say(EMPLOYEE, "something humbler, then", use("request_stock", **second), "Done.")
    assert sorted(run.state for run in office.runs()) == ["AWAIT_CONFIRMATION", "REJECTED"]
