from sqlmodel import select

from bot.playground.sample import ADMIN, COLLEAGUE, EMPLOYEE, HELP, LEAD
from models.audit import AuditEntry
from tests.handoff.steps import thread, tickets


def test_resolving_tells_the_person_and_ends_the_relay(office, opened):
    stub, ticket = opened
    with office.paused():
        office.say(LEAD, "All fixed", channel=HELP, thread=ticket.ts)
        office.press(LEAD, ticket, "Resolve")
    office.say(LEAD, "What a day", channel=HELP, thread=ticket.ts)
    told = "\n".join(thread(office, stub))
    assert "All fixed" in told
    assert "has resolved this" in told
    assert "What a day" not in told
    assert ticket.action_ids == []
    assert stub.action_ids == []
    assert "Hello!" in office.say(EMPLOYEE, "@Steward hello", thread=stub.ts).words
    office.say(EMPLOYEE, "human")
    assert len(tickets(office)) == 1


def test_all_is_audited_without_the_words(office, opened):
    stub, ticket = opened
    office.say(EMPLOYEE, "my badge is lost", thread=stub.ts)
    office.advance(hours=2)
    office.press(LEAD, ticket, "Claim")
    office.press(LEAD, ticket, "Resolve")
    with office.steward.read() as tx:
        entries = tx.session.exec(select(AuditEntry).order_by(AuditEntry.id)).all()
    actions = ["opened", "replied", "escalated", "claimed", "resolved"]
    assert [entry.action for entry in entries] == [f"ticket_{action}" for action in actions]
    assert "badge" not in str(entries)


def test_the_audit_log_does_not_name_the_writer_of_a_ticket_that_was_never_shared(office):
    [stub] = office.say(EMPLOYEE, "I have a complaint", "I am sorry to hear it.").having("ticket.share")
    office.say(EMPLOYEE, "it is about my desk", thread=stub.ts)
    office.press(EMPLOYEE, stub, "No longer needed")
    with office.steward.read() as tx:
        entries = tx.session.exec(select(AuditEntry).order_by(AuditEntry.id)).all()
    assert [entry.action for entry in entries] == ["ticket_opened", "ticket_replied", "ticket_resolved"]
    assert EMPLOYEE not in str(entries)


def test_a_ticket_waits_for_the_admins_until_it_is_claimed_and_then_for_whoever_claimed_it(office, opened):
    def waits_for():
        lists = {who: office.command(who, "pending").words for who in (ADMIN, LEAD, COLLEAGUE)}
        for who, words in lists.items():
            assert ("Ticket T" in words) == ("Ticket T" in office.home(who).words)
        return [who for who, words in lists.items() if "Ticket T" in words and "Nothing is waiting" not in words]

    assert waits_for() == [ADMIN]
    office.press(LEAD, opened[1], "Claim")
    assert waits_for() == [LEAD]
    assert "resolved" in office.press(LEAD, *office.command(LEAD, "pending"), "Resolve").words
    assert waits_for() == []
