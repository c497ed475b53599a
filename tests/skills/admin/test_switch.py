from click.testing import CliRunner

from bot.cli.main import main
from bot.contract.notices import Call
from bot.playground.sample import ADMIN, APPROVER, COLLEAGUE, EMPLOYEE, SECOND_ADMIN
from bot.runtime import people
from bot.workflow import requests
from tests.skills.admin.steps import at_level, audited, book, credit
from tests.workflow.steps import states


def open_breaker(office):
    office.open_shop(autonomy={"breaker_errors": 2}).shop.failures["POST"] = 422
    credit(office, 1, who=COLLEAGUE)
    credit(office, 2, who=APPROVER)
    office.shop.failures.clear()


def test_stop_catches_what_is_queued_to_act_alone(office):
    steward = at_level(office, "L4").steward
    times = {"start": office.at("14:00").isoformat(), "end": office.at("15:00").isoformat()}
    call = Call("create_booking", {"resource_id": "fuji", "title": "Planning", **times})
    assert requests.request(steward, people.admit(steward, EMPLOYEE), call, requests.Origin("key")).state == "APPROVED"
    office.command(ADMIN, "stop it now")
    assert states(office) == ["AWAIT_CONFIRMATION"]
    assert office.bookings() == []
    assert "stopped Steward" in office.posts(SECOND_ADMIN).words


def test_stop_catches_what_would_time_out_even_over_a_restart(office):
    [card] = book(office)
    office.command(ADMIN, "stop")
    assert "goes ahead" not in card.words
    office.restart().advance(hours=3)
    assert states(office) == ["EXPIRED"]
    assert office.bookings() == []


def test_resume_starts_deadlines_afresh(office):
    book(office)
    office.command(ADMIN, "stop")
    office.advance(minutes=119)
    office.command(ADMIN, "resume")
    office.advance(minutes=119)
    assert office.bookings() == []
    office.advance(minutes=2)
    assert [run.decided_how for run in office.runs()] == ["timeout"]


def test_the_breaker_holds_one_scenario_until_an_admin_resumes_it(office):
    open_breaker(office)
    assert "credit failed 2 times in a row" in office.posts(ADMIN).words
    office.restart()
    credit(office, 3)
    assert "its breaker is open" in office.command(ADMIN, "level").words
    assert "resumed credit" in office.command(ADMIN, "resume").words
    credit(office, 4)
    assert states(office) == ["FAILED", "FAILED", "AWAIT_CONFIRMATION", "SUCCEEDED"]


def test_lifting_the_switch_leaves_a_breaker_open_and_says_so(office):
    open_breaker(office)
    office.command(ADMIN, "stop")
    stopped = office.posts(SECOND_ADMIN)[-1]
    assert "breaker of credit is still open" in office.command(ADMIN, "resume").words
    assert "nothing to resume" in office.press(SECOND_ADMIN, stopped, "Resume").words
    assert "resumed credit" in office.press(ADMIN, office.posts(ADMIN)[-1], "Resume credit").words


def test_the_command_line_works_the_same_switch(office, monkeypatch):
    def steward(*words):
        return CliRunner().invoke(main, words, env={"STEWARD_DATABASE_URL": None, **office.env}, catch_exceptions=False)

    monkeypatch.chdir(at_level(office, "L4").folder)
    assert "stopped Steward" in steward("stop").output
    assert "already" in steward("stop").output
    book(office, 1)
    assert steward("resume", "boking").exit_code == 1
    assert steward("resume").exit_code == 0
    book(office, 3)
    assert states(office) == ["AWAIT_CONFIRMATION", "SUCCEEDED"]
    assert audited(office, "stopped") == [("command-line", {"scenario": "*"})]
    office.sweep()
    assert "Someone at the command line stopped" in office.posts(ADMIN).words
