"""Sorts the errors of the Messages API by what they are about, and by whether another try could work.

Many have no code of their own, such as a credit balance that has run out, so their wording is read too.
"""

import re
from http import HTTPStatus

from anthropic import APIStatusError

from bot.agent.llm.model import Cause, ModelDown, ModelRefused, Usage

RETRYABLE_STATUSES = (408, 409, 429)
# An error in the middle of a stream comes with the status 200, so its type stands for its true status.
STATUS_OF_TYPE = {
    "invalid_request_error": 400,
    "authentication_error": 401,
    "billing_error": 402,
    "permission_error": 403,
    "not_found_error": 404,
    "request_too_large": 413,
}
LONGEST_EXPLANATION = 500
ABOUT_BILLING = re.compile(r"credit balance|(usage|spend|spending)[ _]limit|\bbilling|payment[ _]instrument", re.I)
ABOUT_CONVERSATION = re.compile(
    r"\bmessages[.:\[]|(prompt|input) is too long|context (limit|window|size|length)|different conversation"
    r"|\btool_(use|result)\b|thinking.? block|content filtering|surrogate|request_json_values_limit|\bimage\b",
    re.I,
)


def failure_of(error: APIStatusError, used: Usage) -> ModelDown | ModelRefused:
    """Return the error in Steward's terms."""
    status = STATUS_OF_TYPE.get(error.type or "", 200) if error.status_code == HTTPStatus.OK else error.status_code
    cause = _cause(status, str(error.body))  # each cloud gives the body a shape of its own
    if cause is Cause.BILLING or (400 <= status < 500 and status not in RETRYABLE_STATUSES):
        explanation = str(error.api_message or error.message)[:LONGEST_EXPLANATION]
        return ModelRefused(status, cause, explanation, used)
    wait = error.response.headers.get("retry-after", "")
    name = "an error in the stream" if status == HTTPStatus.OK else f"HTTP {status}"
    return ModelDown(name, int(wait) if wait.isdecimal() else 0, used)


def _cause(status: int, said: str) -> Cause:
    if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
        return Cause.CONVERSATION
    if status == HTTPStatus.BAD_REQUEST and ABOUT_CONVERSATION.search(said):
        return Cause.CONVERSATION
    if status == HTTPStatus.PAYMENT_REQUIRED or (status < 500 and ABOUT_BILLING.search(said)):
        return Cause.BILLING
    return Cause.OTHER
