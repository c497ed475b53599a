from bot.playground.sample import ADMIN, LEAD, SECOND_ADMIN
from bot.skills.admin import digest
from bot.skills.booking.tools.create import CreateBooking
from tests.skills.admin.steps import at_level, book, credit


def digests(office, place):
    return [post for post in office.posts(place) if "Daily review" in post.words]


def test_approvers_get_one_digest_at_the_hour_with_anomalies_first_and_undo_buttons(office):
    office.open_shop(autonomy={"digest_hour": 17}, scenarios={"credit": {"approvers": "leads"}})
    credit(office, 1, "1.00")
    office.shop.record("refunds", "SO-2", "5.00")
    credit(office, 2, "2.00")
    office.advance(hours=7, minutes=59)
    assert digests(office, LEAD) == []
    office.advance(minutes=1)
    office.restart().advance(days=2)
    [review] = digests(office, LEAD)
    assert review.words.index("SO-2") < review.words.index("earlier refund") < review.words.index("SO-1")
    assert "Undone by" in office.undo(LEAD, review).words
    assert office.shop.credits == [1]
    assert digests(office, ADMIN) == []


def test_downtime_misses_nothing_and_a_long_digest_is_continued(office, monkeypatch):
    monkeypatch.setattr(digest, "LINES_PER_MESSAGE", 2)
    at_level(office, "L3")
    for hour in (1, 2, 3):
        book(office, hour)
    office.advance(days=4)
    for admin in (ADMIN, SECOND_ADMIN):
        assert [post.buttons.count("Undo") for post in digests(office, admin)] == [2, 1]


def test_a_full_digest_loses_no_line_where_each_needs_a_row_for_its_button(office):
    office.open_shop(scenarios={"credit": {"approvers": "leads"}})
    for number in range(digest.LINES_PER_MESSAGE):
        credit(office, f"web_{number}")
        office.advance(minutes=1)
    office.advance(days=1)
    [review] = digests(office, LEAD)
    assert review.buttons.count("Undo") == digest.LINES_PER_MESSAGE


def test_private_work_is_listed_audited_and_undone_without_its_content(office, monkeypatch):
    monkeypatch.setattr(CreateBooking, "private", True)
    book(at_level(office, "L3"))
    office.advance(days=1)
    [review] = digests(office, ADMIN)
    seen = review.words + office.command(ADMIN, f"audit {office.runs()[0].id}").words
    seen += office.undo(ADMIN, review).words
    assert seen.count("A private request") == 2
    assert "Fuji" not in seen
