import pytest

from bot.playground.loopback import Response
from bot.playground.sample import ADMIN, EMPLOYEE, LEAD
from bot.testing.model import failure


def coded(status, code):
    error = {"type": "rate_limit_error", "message": "No.", "details": {"error_code": code}}
    return Response.json({"type": "error", "error": error}, status)


NO_CREDIT = failure(400, "Your credit balance is too low to access the Anthropic API.")
LIMITS = [
    NO_CREDIT,
    failure(400, "You have reached your specified workspace API usage limits. You will regain access on 2030-02-01."),
    failure(402),
    coded(429, "enforced_spend_limit_reached"),
    coded(429, "contract_spend_limit_reached"),
    Response.json([{"error": {"code": 403, "message": "This API method requires billing to be enabled."}}], 403),
]


@pytest.mark.parametrize("limit", LIMITS)
def test_an_accounts_limit_is_named_and_not_tried_again(office, limit):
    assert "billing or usage limit" in office.say(EMPLOYEE, "how is the sky", limit).words
    office.advance(minutes=5)
    assert len(office.model.requests) == 1


def test_a_limit_on_speed_is_waited_out(office):
    office.say(EMPLOYEE, "how is the sky", coded(429, "ramp_limit_exceeded"), "Sunny.")
    office.advance(seconds=2)
    assert "Sunny." in office.posts(EMPLOYEE).words


@pytest.mark.parametrize(
    "refusal", [NO_CREDIT, failure(400, "This organization has been disabled."), failure(400, "tools.3: bad schema")]
)
def test_a_refusal_about_something_else_keeps_the_conversation(office, sent, refusal):
    office.say(EMPLOYEE, "my project is called Heron", "Noted.")
    office.say(EMPLOYEE, "how is the sky", refusal)
    office.say(EMPLOYEE, "what is my project called", "As you told me.")
    assert "Heron" in sent()


@pytest.mark.parametrize(
    "refusal",
    [
        failure(400, "messages.1.content.0: Invalid `signature` in `thinking` block"),
        failure(400, "prompt is too long: 200251 tokens > 200000 maximum"),
        failure(400, "the request exceeds the available context size, try increasing it"),
        Response.json({"message": "Input is too long for requested model."}, 400),
        failure(413),
    ],
)
def test_a_refusal_of_the_conversation_starts_it_afresh(office, sent, refusal):
    office.say(EMPLOYEE, "my project is called Heron", "Noted.")
    assert "starting afresh" in office.say(EMPLOYEE, "how is the sky", refusal).words
    office.say(EMPLOYEE, "what is my project called", "I can't say.")
    assert "Heron" not in sent()


def test_admins_hear_once_what_the_service_said(office):
    office.model.otherwise = NO_CREDIT
    for person in (EMPLOYEE, LEAD, EMPLOYEE):
        office.say(person, "how is the sky")
        office.advance(days=2)
    [report] = office.posts(ADMIN)
    assert "credit balance is too low" in report.words


def test_admins_hear_again_when_the_credit_runs_out_again(office):
    for step in (NO_CREDIT, "Sunny.", NO_CREDIT, NO_CREDIT):
        office.say(EMPLOYEE, "how is the sky", step)
        office.advance(hours=1)
    assert len(office.posts(ADMIN)) == 2
