from datetime import timedelta

import pytest

from bot.playground.sample import ADMIN, EMPLOYEE, SECOND_ADMIN
from bot.skills.admin import batch_undo
from bot.skills.booking.tools.create import CreateBooking
from tests.skills.admin.steps import at_level, audited, book, credit, proposed_again
from tests.workflow.steps import age_leases, crashing_after, states


def preview(office, words, who=ADMIN):
    office.command(who, f"undo {words}")
    return office.cards(who)[-1]


def reports(office):
    return [post.words for post in office.posts(ADMIN) if "is finished" in post.words]


def test_just_what_was_previewed_is_undone_even_while_stopped_and_under_the_lowest_ceiling(office):
    credit(office.open_shop(), 1, "1.00")
    office.advance(hours=2)
    for number in range(2, 8):
        credit(office, number, "40.00")
    card = preview(office, "Credit 1H")
    assert "Undo 6 runs of credit?" in card.words
    assert "$240.00" in card.words
    credit(office, 8, "8.00")
    office.command(ADMIN, "stop")
    office.command(ADMIN, "ceiling L0")
    office.confirm(card)
    assert office.shop.credits == [1, 8]
    [report] = reports(office)
    assert "6 of 6 undone" in report


def test_the_preview_lists_each_run_newest_first_and_counts_those_past_its_limit(office, monkeypatch):
    monkeypatch.setattr(batch_undo, "MAX_LINES", 2)
    at_level(office, "L4")
    for hour in (1, 2, 3):
        book(office, hour)
    assert [line for line in preview(office, "booking 1h").words.splitlines() if line.startswith("•")] == [
        f"• Book Fuji for Mon, Jun 3 15:00–16:00 (asked by <@{EMPLOYEE}>)",
        f"• Book Fuji for Mon, Jun 3 14:00–15:00 (asked by <@{EMPLOYEE}>)",
        "• And 1 more.",
    ]


def test_the_preview_does_not_say_what_private_work_holds(office, monkeypatch):
    monkeypatch.setattr(CreateBooking, "private", True)
    book(at_level(office, "L4"))
    words = preview(office, "booking 1h").words
    assert "• A private request" in words
    assert "Fuji" not in words


def test_time_and_later_work_do_not_change_a_preview(office):
    credit(office.open_shop(), 1)
    preview(office, "credit 1h")
    credit(office, 2)
    office.advance(minutes=90)
    shown, now = proposed_again(office, "undo_batch")
    assert now == shown


def test_silence_undoes_nothing_in_any_mode(office):
    book(at_level(office, "L4", autonomy={"allow_auto_mode": True}))
    office.command(ADMIN, "mode auto")
    preview(office, "booking 1h")
    office.advance(hours=3)
    assert states(office) == ["SUCCEEDED", "EXPIRED"]


@pytest.mark.parametrize("status", [422, 503])
def test_what_could_not_be_undone_is_in_one_report_and_can_be_tried_again(office, status):
    office.open_shop()
    for number in range(3):
        credit(office, number)
    office.shop.failures["DELETE"] = status
    office.confirm(preview(office, "credit 1h"))
    office.advance(seconds=90, every=timedelta(seconds=15))
    [report] = reports(office)
    assert "0 of 3 undone" in report
    assert report.count("This could not be undone. ") == 3
    assert office.posts(ADMIN).words.count("This could not be") == 3
    office.shop.failures.clear()
    office.confirm(preview(office, "credit 1h"))
    assert office.shop.credits == []


def test_two_batches_of_the_same_runs_undo_each_once(office):
    book(at_level(office, "L4"))
    cards = [preview(office, "booking 1h", who) for who in (ADMIN, SECOND_ADMIN)]
    with office.paused():
        for card in cards:
            office.confirm(card)
    assert len(audited(office, "undone")) == 1
    assert ["Undone already" in report for report in sorted(reports(office), key=len)] == [False, True]
    assert "nothing to undo" in office.command(ADMIN, "undo booking 1h").words


@pytest.mark.parametrize("commits", [1, 4, 9])
@pytest.mark.parametrize("scenario", ["booking", "credit"])
def test_a_crash_midway_loses_nothing(office, scenario, commits):
    office.open_shop(scenarios={"booking": {"level": "L4"}})
    for number in (1, 2, 3):
        {"booking": book, "credit": credit}[scenario](office, number)
    card = preview(office, f"{scenario} 1h")
    with office.paused():
        office.confirm(card)
        with crashing_after(commits):
            office.process.work()
        office.restart()
    age_leases(office)
    office.advance(seconds=42, every=timedelta(seconds=21))
    assert office.bookings() == []
    assert office.shop.credits == []
    [report] = reports(office)
    assert "3 of 3 undone" in report


def test_irreversible_work_is_named_as_such(office):
    office.open_shop(scenarios={"refund": {"approvers": "admins"}})
    office.confirm(office.ask(EMPLOYEE, "refund order SO-1042"))
    office.confirm(*office.cards(ADMIN))
    assert "cannot be undone: 1" in office.command(ADMIN, "undo refund 1h").words


@pytest.mark.parametrize(("words", "why"), [("", "Name a scenario"), ("booking soon", "not a length of time")])
def test_a_malformed_command_says_how_to_write_it(office, words, why):
    assert why in office.command(ADMIN, f"undo {words}").words


def test_how_far_back_may_be_spelled_out_and_what_is_no_length_is_named(office):
    for length in ("1 hour", "1 h", "90 Minutes", "2days"):
        assert "There is nothing to undo in booking" in office.command(ADMIN, f"undo booking {length}").words
    assert "“a while” is not a length of time" in office.command(ADMIN, "undo booking a while").words
