import threading
import time
from contextlib import ExitStack
from unittest import mock

import pytest
from fastapi.testclient import TestClient
from sqlalchemy.exc import OperationalError

from bot.messaging import heartbeats
from bot.web.app import build_web_app
from models.conversations import Conversation
from models.db.database import DatabaseDown
from tests.processes import wait_until

TOKEN = "release-0123456789abcdef"


@pytest.fixture
def http(office):
    agents = {"release-bot": {"token_env": "RELEASE_TOKEN", "scenarios": ["publish"]}}
    office.open({"RELEASE_TOKEN": TOKEN}, agents=agents, scenarios={"publish": {"approvers": "leads"}})
    app = build_web_app(office.steward, None)
    return TestClient(app, headers={"Authorization": f"Bearer {TOKEN}"}, raise_server_exceptions=False)


@pytest.mark.parametrize("path", ["/healthz", "/metrics", "/api/decisions"])
def test_an_outage_is_a_503_that_says_so(office, http, path):
    with mock.patch.object(office.steward.database, "read", side_effect=DatabaseDown("SELECT 1", None, OSError())):
        response = http.get(path)
    assert response.status_code == 503
    assert response.json() == {"detail": "the database does not answer"}


def test_a_bad_statement_is_not_taken_for_an_outage(office, http):
    with mock.patch.object(office.steward.database, "read", side_effect=OperationalError("SELECT x", None, OSError())):
        assert http.get("/api/decisions").status_code == 500


@pytest.fixture
def health(office):
    return heartbeats.Health(office.steward)


@pytest.fixture
def check(office, health):
    return lambda: TestClient(build_web_app(office.steward, None, health.problems)).get("/healthz")


@pytest.mark.databases("sqlite", "postgresql")
def test_a_read_only_database_fails_the_health_check_until_it_is_mended(office, health, check, backend, monkeypatch):
    forbid = "PRAGMA query_only=ON" if backend == "sqlite" else "SET default_transaction_read_only = on"
    with office.steward.database.engine.connect() as connection:
        connection.exec_driver_sql(forbid)
    health.look()
    assert check().status_code == 503
    assert check().json() == {"detail": "the database takes no writes: it is read-only"}
    later = time.monotonic() + heartbeats.FAILURE_COUNTS_SECONDS
    monkeypatch.setattr(time, "monotonic", lambda: later)
    health.look()
    assert check().status_code == 200


def test_a_database_that_hangs_does_not_hang_the_health_check(office, check, monkeypatch):
    monkeypatch.setattr("bot.web.app.HEALTH_WAIT_SECONDS", 0.01)
    answered = threading.Event()
    monkeypatch.setattr(office.steward.database, "read", answered.wait)
    response = check()
    answered.set()
    assert response.json() == {"detail": "the database does not answer"}


def test_a_full_disk_fails_the_health_check_though_a_heartbeat_still_fits(office, health, check):
    with office.steward.database.engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA max_page_count=1")  # which means no more than it has
    with pytest.raises(DatabaseDown), office.steward.write() as tx:
        tx.session.add(Conversation(id="U1", fingerprint="x" * 5_000_000))
    health.look()
    assert "disk is full" in check().text


def test_a_lock_that_is_held_fails_the_health_check_before_any_write_gives_up(office, health, check, monkeypatch):
    monkeypatch.setattr(heartbeats, "LONGEST_WRITE_SECONDS", 0)
    with ExitStack() as parts, office.steward.write():
        parts.enter_context(heartbeats.recording(health))
        assert wait_until(lambda: "one has waited" in check().text, "the check to fail")


@pytest.mark.parametrize("depth", [101, 600, 20_000])
@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/api/decisions", '{{"facts": {}}}'),
        ("/api/decisions/R1/report", '{{"note": {}}}'),
        ("/slack/events", '{{"event": {}}}'),
        ("/slack/events", 'payload={{"view": {}}}'),
    ],
)
def test_deeply_nested_json_is_a_400(office, http, path, body, depth):
    http = TestClient(build_web_app(office.steward, office.process.receive), headers=http.headers)
    kind = "application/json" if body.startswith("{") else "application/x-www-form-urlencoded"
    content = body.format("[" * depth + "]" * depth)
    assert http.post(path, content=content, headers={"Content-Type": kind, "Idempotency-Key": "k"}).status_code == 400


@pytest.mark.parametrize(
    "body", ["{", "payload=5", "payload=[]", '{"authorizations": 5}', '{"authorizations": {"a": 1}}']
)
def test_a_body_that_slack_would_never_send_is_a_400(office, body):
    http = TestClient(build_web_app(office.steward, office.process.receive))
    assert http.post("/slack/events", content=body).status_code == 400
