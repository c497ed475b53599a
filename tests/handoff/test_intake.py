from bot.playground.sample import COLLEAGUE, EMPLOYEE, GENERAL, HELP, LEAD
from tests.handoff.steps import RESOLVE, thread, tickets


def test_asking_opens_one_ticket_with_no_model_and_says_what_was_shared(office):
    [stub] = office.open(router=False).say(EMPLOYEE, "can I speak to a real person please")
    assert "shared your name" in stub.words
    assert HELP in stub.words
    assert "asked already" in office.say(EMPLOYEE, "转人工").words
    [ticket] = tickets(office)
    assert ticket.action_ids == ["ticket.claim", RESOLVE]
    assert EMPLOYEE in ticket.words
    assert "real person" in ticket.words
    assert thread(office, ticket) == []
    assert office.model.requests == []


def test_asking_does_not_wait_for_the_model(office):
    office.process.services.slots.size = 0
    office.say(EMPLOYEE, "think hard")
    office.say(EMPLOYEE, "human")
    assert len(tickets(office)) == 1


def test_a_request_for_a_person_survives_a_crash(office):
    with office.paused():
        office.say(EMPLOYEE, "human")
        office.process.jobs.clear()
    office.restart()
    assert len(tickets(office)) == 1


def test_a_guest_opens_no_ticket(office):
    office.workspace.person(EMPLOYEE).guest = True
    assert "only full members" in office.say(EMPLOYEE, "human").words
    assert tickets(office) == []


def test_each_matter_gets_a_ticket_of_its_own(office):
    office.say(EMPLOYEE, "Talk to a human: my badge is broken")
    office.say(EMPLOYEE, "Talk to a human: my chair squeaks")
    assert [("badge" in one.text, "chair" in one.text) for one in tickets(office)] == [(True, False), (False, True)]


def test_what_was_asked_in_private_is_answered_there_alone(office):
    office.say(EMPLOYEE, "@Steward talk to a human", channel=GENERAL)
    [stub] = office.say(EMPLOYEE, "talk to a human")
    office.say(LEAD, "Your raise was turned down", channel=HELP, thread=tickets(office)[1].ts)
    assert thread(office, stub) == [f"<@{LEAD}>: Your raise was turned down"]
    assert "raise" not in office.posts(GENERAL).words


def test_a_thread_that_has_turned_private_gets_its_ticket_by_direct_message(office):
    pointer = office.say(EMPLOYEE, "@Steward my to-dos", channel=GENERAL).words
    assert "direct message" in pointer
    office.say(EMPLOYEE, "@Steward talk to a human", channel=GENERAL, thread=office.posts(GENERAL)[0].thread_ts)
    office.say(LEAD, "About your dentist", channel=HELP, thread=tickets(office)[0].ts)
    assert "dentist" in office.posts(EMPLOYEE).words
    assert "dentist" not in office.posts(GENERAL).words


def test_staff_are_told_that_a_reply_to_a_closed_ticket_went_nowhere(office, opened):
    _, ticket = opened
    office.press(LEAD, ticket, "Resolve")
    office.say(LEAD, "Bring your ID", channel=HELP, thread=ticket.ts)
    assert "have not passed this on" in thread(office, ticket)[-1]
    assert "Bring your ID" not in office.posts(EMPLOYEE).words


def test_the_requesters_reply_to_a_closed_ticket_can_open_another(office, opened):
    stub, ticket = opened
    office.press(LEAD, ticket, "Resolve")
    [refusal] = office.say(EMPLOYEE, "It broke again", thread=stub.ts)
    assert tickets(office) == []
    office.press(EMPLOYEE, refusal, "Ask a person")
    office.say(EMPLOYEE, "The lid too", thread=stub.ts)
    [second] = tickets(office)
    assert "It broke again" in second.words
    assert thread(office, second) == [f"<@{EMPLOYEE}>: The lid too"]


def test_a_channels_thread_goes_on_after_its_ticket_and_is_told_so_once(office):
    [stub] = office.say(EMPLOYEE, "@Steward human", channel=GENERAL)
    office.press(LEAD, tickets(office)[0], "Resolve")
    here = {"channel": GENERAL, "thread": stub.thread_ts}
    assert office.say(COLLEAGUE, "all well?", **here) == []
    assert "is closed" in office.say(EMPLOYEE, "not quite", **here).words
    assert office.say(EMPLOYEE, "never mind", **here) == []
