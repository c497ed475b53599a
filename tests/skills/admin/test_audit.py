from bot.playground.sample import ADMIN, APPROVER, EMPLOYEE
from bot.testing.model import together
from tests.workflow import steps


def test_the_audit_tells_who_did_what_in_order_and_quotes_nobody(office):
    office.confirm(office.ask(EMPLOYEE, "somewhere for the lawsuit", steps.book(office, "boardroom")))
    office.advance(minutes=121)
    office.reject(APPROVER, office.cards()[0], "Kept for the board")
    [run] = office.runs()
    told = office.command(ADMIN, f"audit {run.id.lower()}").words
    events = ["asked for it", "held by a sensitive word", "confirmed it", "escalated", "rejected it"]
    assert sorted(events, key=told.index) == events
    for private in ("lawsuit", "Kept for", "create_booking"):
        assert private not in told
    assert office.command(ADMIN, f"audit {run.trace_id}").words == told
    assert "No run has" in office.command(ADMIN, "audit R1").words


def test_a_trace_with_several_runs_offers_each(office):
    office.say(EMPLOYEE, "two places", together(steps.book(office), steps.book(office, "etna")))
    [listing] = office.command(ADMIN, f"audit {office.runs()[0].trace_id}")
    assert listing.buttons == ["Show its story"] * 2
