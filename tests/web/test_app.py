from unittest import mock

import pytest
from fastapi.testclient import TestClient
from sqlalchemy.exc import OperationalError

from bot.web.app import build_web_app
from models.db.database import DatabaseDown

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
