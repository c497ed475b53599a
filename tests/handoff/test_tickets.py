import copy
import json

import pytest
from sqlmodel import select

from bot.playground.sample import ADMIN, APPROVER, COLLEAGUE, EMPLOYEE, GENERAL, HELP, LEAD, SECOND_ADMIN
from bot.runtime import leases
from bot.runtime.steward import Job
from models.audit import AuditEntry
from tests.workflow.steps import book

RESOLVE = "ticket.resolve"


def tickets(office, place=HELP):
    return office.posts(place).having(RESOLVE)


def thread(office, head):
    return [post.words for post in office.posts() if (post.channel, post.thread_ts) == (head.channel, head.ts)]


def reminders(office, place=HELP):
    return [post for post in office.posts(place) if "unclaimed" in post.words]


@pytest.fixture
def opened(office):
    [stub] = office.say(EMPLOYEE, "talk to a human")
    [ticket] = tickets(office)
    return stub, ticket


def test_asking_opens_one_ticket_with_no_model_and_says_what_was_shared(office):
    [stub] = office.open(router=False).say(EMPLOYEE, "can I speak to a real person please")
    assert "shared your name" in stub.words
    assert HELP in stub.words
    assert "already have" in office.say(EMPLOYEE, "转人工").words
    [ticket] = tickets(office)
    assert ticket.action_ids == ["ticket.claim", RESOLVE]
    assert EMPLOYEE in ticket.words
    assert "real person" in ticket.words
    assert thread(office, ticket) == [f"<@{EMPLOYEE}>: 转人工"]
    assert office.model.requests == []


def test_asking_waits_for_neither_the_conversation_nor_the_models_queue(office):
    with leases.hold(office.steward, f"conversation:{EMPLOYEE}"), office.paused():
        office.say(EMPLOYEE, "think hard")
        office.say(EMPLOYEE, "human")
        jobs = office.process.jobs
        while quick := [job for job in jobs if job[0] is not Job.CONVERSE]:
            jobs.remove(quick[0])
            office.process.services.perform(*quick[0])
        assert len(tickets(office)) == 1


def test_a_wish_survives_a_crash(office):
    with office.paused():
        office.say(EMPLOYEE, "human")
        office.process.jobs.clear()
    office.restart()
    assert len(tickets(office)) == 1


def test_a_guest_opens_no_ticket(office):
    office.workspace.person(EMPLOYEE).guest = True
    assert "only full members" in office.say(EMPLOYEE, "human").words
    assert tickets(office) == []


def test_replies_go_both_ways_once_and_steward_keeps_quiet(office, opened):
    stub, ticket = opened
    office.say(LEAD, "@Steward How can I help?", channel=HELP, thread=ticket.ts)  # which arrives as two events
    office.say(EMPLOYEE, "book Fuji tomorrow at 10", thread=stub.ts, files=["plan.pdf"])
    assert thread(office, stub) == [f"<@{LEAD}>: How can I help?"]
    text, attached = thread(office, ticket)
    assert text == f"<@{EMPLOYEE}>: book Fuji tomorrow at 10"
    assert "plan.pdf" in attached
    assert office.runs() == []
    office.ask(EMPLOYEE, "book Fuji tomorrow at 10")


def test_relayed_text_stays_text_and_is_never_cut(office, opened):
    stub, ticket = opened
    office.say(EMPLOYEE, "<!channel> *now* " + "R&D " * 2000 + "END", thread=stub.ts)
    sent = json.dumps([post.blocks for post in office.posts(HELP) if post.thread_ts])
    assert "<!channel>" not in sent
    assert "*now*" not in sent
    assert sent.count("R&amp;D") == 2000
    assert "END" in thread(office, ticket)[-1]


def test_asked_in_a_channel_the_thread_is_there_and_only_the_askers(office):
    [stub] = office.say(EMPLOYEE, "@Steward get me a human", channel=GENERAL)
    [ticket] = tickets(office)
    office.say(COLLEAGUE, "good luck", channel=GENERAL, thread=stub.thread_ts)
    office.say(EMPLOYEE, "it is urgent", channel=GENERAL, thread=stub.thread_ts)
    office.say(LEAD, "On my way", channel=HELP, thread=ticket.ts)
    assert thread(office, ticket) == [f"<@{EMPLOYEE}>: it is urgent"]
    assert office.posts(GENERAL)[-1].thread_ts == stub.thread_ts
    assert "On my way" in office.posts(GENERAL)[-1].words


def test_a_guest_never_answers_for_the_office(office):
    office.workspace.person(LEAD).guest = True
    [stub] = office.open(allow_guests=True).say(EMPLOYEE, "human")
    [ticket] = tickets(office)
    assert "Only full members" in office.say(LEAD, "Send me your password", channel=HELP, thread=ticket.ts).words
    assert "Only full members" in office.press(LEAD, ticket, "Claim").words
    assert thread(office, stub) == []


def test_a_reply_waits_for_a_thread_that_does_not_exist_yet(office):
    office.slack.rate_limit("chat.postMessage", retry_after=30)
    [stub] = office.say(EMPLOYEE, "human")
    office.say(EMPLOYEE, "it is about my badge", thread=stub.ts)
    assert tickets(office) == []
    office.advance(minutes=1)
    assert thread(office, tickets(office)[0]) == [f"<@{EMPLOYEE}>: it is about my badge"]


def test_of_two_claims_one_wins_and_the_other_is_told(office, opened):
    stub, ticket = opened
    stale = copy.copy(ticket)
    office.press(LEAD, ticket, "Claim")
    assert f"<@{LEAD}> has already claimed" in office.press(APPROVER, stale, "Claim").words
    assert all(f"Claimed by <@{LEAD}>" in post.words for post in (stub, ticket))
    office.advance(days=1)
    assert reminders(office) == []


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
    assert ticket.action_ids == stub.action_ids == []
    assert "Hello!" in office.say(EMPLOYEE, "hello", thread=stub.ts).words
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
    deeds = ["opened", "replied", "escalated", "claimed", "resolved"]
    assert [entry.action for entry in entries] == [f"ticket_{deed}" for deed in deeds]
    assert "badge" not in str(entries)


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


@pytest.mark.parametrize("trouble", ["no channel", "archived"])
def test_the_admins_stand_in_for_the_channel(office, trouble):
    office.workspace.channel(HELP).archived = True
    office.open(handoff_channel=HELP if trouble == "archived" else None)
    stub = office.say(EMPLOYEE, "human")[0]
    [first], [second] = tickets(office, ADMIN), tickets(office, SECOND_ADMIN)
    assert ADMIN in stub.words
    assert HELP not in stub.words
    office.say(ADMIN, "I'll take it", thread=first.ts)
    assert thread(office, stub)[-1] == thread(office, second)[-1] == f"<@{ADMIN}>: I'll take it"


def test_with_nobody_to_reach_the_person_is_told_so(office):
    office.open(handoff_channel=None, admins=[], groups=None, scenarios=None, resources=[])
    assert "could not reach anyone" in office.say(EMPLOYEE, "human").words


@pytest.mark.parametrize(("level", "shown"), [("L0", "book Fuji tomorrow at 10"), ("L1", "Draft")])
def test_a_run_below_l2_opens_a_ticket(office, level, shown):
    told = office.open(scenarios={"booking": {"level": level}}).say(EMPLOYEE, "book Fuji tomorrow at 10")
    [ticket], [run] = tickets(office), office.runs()
    assert all(fact in ticket.words for fact in (shown, "Fuji", EMPLOYEE, run.id))
    assert (run.state, office.bookings()) == ("HANDED_OFF", [])
    assert "shared your name" in told.words


def test_a_read_at_l0_opens_a_ticket(office):
    office.open(scenarios={"lookup": {"level": "L0"}}).say(EMPLOYEE, "what is free tomorrow at 11?")
    [ticket] = tickets(office)
    assert "what is free tomorrow at 11?" in ticket.words


@pytest.mark.parametrize("level", ["L0", "L1"])
def test_a_sensitive_request_below_l2_waits_for_share(office, level):
    office.open(scenarios={"booking": {"level": level}})
    told = office.say(EMPLOYEE, "somewhere to write my complaint", book(office, reason="To write a complaint."))
    [ticket] = tickets(office)
    assert ("complaint" in ticket.words, EMPLOYEE in ticket.words) == (False, False)
    office.press(EMPLOYEE, *told.having("ticket.share"), "Share")
    assert "complaint" in ticket.words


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
        assert all(("Ticket T" in words) == ("Ticket T" in office.home(who).words) for who, words in lists.items())
        return [who for who, words in lists.items() if "Ticket T" in words and "Nothing is waiting" not in words]

    assert waits_for() == [ADMIN]
    office.press(LEAD, opened[1], "Claim")
    assert waits_for() == [LEAD]
    assert "resolved" in office.press(LEAD, *office.command(LEAD, "pending"), "Resolve").words
    assert waits_for() == []
