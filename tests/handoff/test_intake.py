from bot.playground.sample import EMPLOYEE, HELP
from bot.runtime import leases
from bot.runtime.steward import Job
from tests.handoff.steps import RESOLVE, thread, tickets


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
