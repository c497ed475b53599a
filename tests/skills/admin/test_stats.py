from sqlmodel import select

from bot.playground.sample import ADMIN, APPROVER, EMPLOYEE
from bot.testing.model import text
from models.conversations import ModelCall
from tests.skills.admin.steps import at_level, book
from tests.workflow import steps


def test_stats_count_what_happened_in_the_span(office):
    office.confirm(*book(office, 5))
    office.advance(days=8)
    confirmed, edited = *book(office, 1), *book(office, 2, room="Etna")
    flagged = office.ask(EMPLOYEE, "somewhere for the lawsuit", steps.book(office))
    office.advance(minutes=10)
    office.undo(EMPLOYEE, *office.confirm(confirmed).having("run.undo"))
    office.edit(EMPLOYEE, edited, title="Review")
    office.reject(EMPLOYEE, flagged)
    office.advance(hours=3)
    book(office, 3)
    office.advance(hours=3)
    office.say(APPROVER, "how are you?", text("Well."))
    with office.steward.write() as tx:
        for call in tx.session.exec(select(ModelCall)):
            call.microdollars = 0 if call.user_id == EMPLOYEE else 250_000
        tx.session.exec(select(ModelCall)).first().microdollars = 1_234_500
    figures = office.command(ADMIN, "stats 7d").words
    assert "Cases: 4 · Errors: 2 of 4 (50%) · Errors that a signal had flagged: 1 of 2 (50%)" in figures
    assert "Edited or rejected: 2 of 4 (50%) · Median time to decide: 10 minutes" in figures
    assert "1 went ahead, 0 expired, 0 escalated" in figures
    assert "Model cost: $1.2345" in figures
    assert "made no run*\n$0.25" in figures
    assert "Cases: 5" in office.command(ADMIN, "stats").words


def test_stats_count_hand_offs_by_their_cause(office):
    book(at_level(office, "L1"))
    office.say(APPROVER, "what do I tell the journalist?", text("Nothing yet."))
    figures = office.command(ADMIN, "stats").words
    assert "1 (level L1)" in figures
    assert "1 (a sensitive word)" in figures
