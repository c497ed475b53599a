from bot.playground.sample import ADMIN, COLLEAGUE, EMPLOYEE
from tests.handoff.steps import reminders, thread, tickets


def test_unclaimed_tickets_get_one_reminder_a_round_and_reach_the_admins_after_three(office, opened):
    stub, _ = opened
    office.say(EMPLOYEE, "my badge is lost", thread=stub.ts)
    office.say(COLLEAGUE, "human")
    office.advance(minutes=119)
    assert reminders(office) == []
    office.advance(days=3)
    office.sweep()
    [reminder] = reminders(office)
    assert "2 tickets" in reminder.words
    office.advance(hours=2)
    assert tickets(office, ADMIN) == []
    office.advance(hours=2)
    office.advance(minutes=1, every=office.steward.config.decisions.sweep)
    assert len(reminders(office)) == 3
    [copy_for_admin] = [ticket for ticket in tickets(office, ADMIN) if EMPLOYEE in ticket.words]
    assert thread(office, copy_for_admin) == [f"<@{EMPLOYEE}>: my badge is lost"]
    assert ADMIN in thread(office, stub)[-1]


def test_no_reminder_goes_out_while_the_office_is_closed(office):
    office.open(decisions={"working_hours": "Mon-Fri 9:00-17:00"}).say(EMPLOYEE, "human")
    office.advance(hours=12)
    assert reminders(office) == []
    office.advance(hours=12)
    assert len(reminders(office)) == 1
