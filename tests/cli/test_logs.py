import json
import logging

import pytest
from pydantic import TypeAdapter

from bot.cli.logs import JsonLines
from bot.messaging import inbox
from bot.playground.sample import EMPLOYEE
from bot.skills.todos import queries
from bot.testing.model import failure, text

MARK = "zebra"


@pytest.fixture
def log(caplog):
    caplog.handler.setFormatter(JsonLines())
    caplog.set_level(logging.INFO, "bot")
    return caplog


def fail_quoting(value):
    try:
        TypeAdapter(int).validate_python(value)
    except ValueError as error:
        raise RuntimeError(f"could not take {value}") from error


def test_no_text_or_token_is_logged_on_ordinary_and_failing_paths(office, log, monkeypatch):
    secrets = [value for name, value in office.env.items() if name.endswith(("TOKEN", "KEY", "SECRET"))]
    office.say(EMPLOYEE, f"to-do: feed the {MARK}")
    office.say(EMPLOYEE, f"ponder {MARK}", text(f"I pondered {MARK}"))
    office.say(EMPLOYEE, f"ponder {MARK} more", failure(400, f"bad input: {MARK} {secrets}"))
    monkeypatch.setattr(queries, "open_todos", lambda _: fail_quoting(f"{MARK} {secrets}"))
    office.say(EMPLOYEE, "my to-dos")
    office.say(EMPLOYEE, f"ponder {MARK} again", failure(529, MARK))
    monkeypatch.setattr(inbox, "receive", lambda *_, text, **__: fail_quoting(text))
    with pytest.raises(Exception, match="500"):
        office.say(EMPLOYEE, f"lose the {MARK}")

    assert [word for word in (MARK, *secrets) if word in log.text] == []
    lines = {line["message"]: line for line in map(json.loads, log.text.splitlines())}
    failed = lines["list_todos failed"]
    assert [error["type"].rpartition(".")[2] for error in failed["error"]] == ["RuntimeError", "ValidationError"]
    assert "in fail_quoting" in failed["error"][0]["frames"][-1]
    assert len(failed["trace_id"]) == 16
    assert "HTTP 400" in log.text
    assert "could not handle a request from Slack" in lines


@pytest.mark.parametrize("name", ["celery.app.trace", "bot.slack.bolt"])
def test_a_librarys_line_keeps_its_shape_and_loses_its_values(log, name):
    library = logging.getLogger(name)
    library.error(f"cannot reach postgresql://steward:{MARK}@db")
    library.error("try %d at %s: %r", 3, f"/calendars/{MARK}.ics", KeyError(MARK))
    library.error("task %(name)s raised %(exc)s", {"name": MARK, "exc": MARK})
    library.error(ValueError(MARK))
    assert MARK not in log.text
    assert "try 3 at …: 'KeyError'" in log.text
    assert len(log.text.splitlines()) == 4
