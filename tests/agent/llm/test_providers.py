"""Each provider's real client, against a stand-in on loopback, with made-up credentials."""

import base64
import json
import os
import socket
import struct
import sys
from contextlib import closing
from unittest import mock
from zlib import crc32

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from bot.agent.llm.checkup import model_problems
from bot.agent.llm.connect import connect_model
from bot.config.problems import SetupError
from bot.config.schema import Config
from bot.playground.loopback import Loopback, Response
from bot.playground.sample import EMPLOYEE
from bot.testing.model import failure, use

BEDROCK = {"model_provider": "bedrock", "model": "eu.anthropic.claude-sonnet-5-6"}
VERTEX = {"model_provider": "vertex"}


class Cloud:
    """Speaks as Bedrock, Vertex and Google's token service do, in front of the office's scripted model."""

    def __init__(self, model):
        self.model, self.requests, self.refusal = model, [], None

    def answer(self, request):
        if self.refusal:
            return self.refusal
        if request.path == "/token":
            return Response.json({"access_token": "made-up-token", "expires_in": 3600})
        self.requests.append(request)
        if request.method == "GET":
            return self.model._answer(request)
        body = json.loads(request.body)
        if "count-tokens" in request.path:
            return Response.json({"inputTokens": 8, "input_tokens": 8})
        if request.path == "/v1/messages":
            return self.model._answer(request)
        if "cache_control" in body:
            return failure(400, "cache_control: Extra inputs are not permitted")
        body = json.dumps(body | {"model": "claude", "stream": True}).encode()
        reply = self.model._answer(type(request)("POST", "/v1/messages", "", {"x-api-key": self.model.api_key}, body))
        return _as_aws_events(reply) if request.path.startswith("/model/") else reply


def _as_aws_events(reply):
    names = {b":message-type": b"event", b":event-type": b"chunk"}
    headers = b"".join(struct.pack(f"!B{len(k)}sBH{len(v)}s", len(k), k, 7, len(v), v) for k, v in names.items())
    frames = b""
    for event in (line.removeprefix(b"data: ") for line in reply.body.splitlines() if line.startswith(b"data: ")):
        payload = json.dumps({"bytes": base64.b64encode(event).decode()}).encode()
        lengths = struct.pack("!II", 16 + len(headers) + len(payload), len(headers))
        frame = lengths + struct.pack("!I", crc32(lengths)) + headers + payload
        frames += frame + struct.pack("!I", crc32(frame))
    return Response(frames, content_type="application/vnd.amazon.eventstream")


@pytest.fixture
def cloud(office, tmp_path, monkeypatch):
    """The stand-in. The machine's own credentials are hidden, and no other host can be looked up."""
    look_up = socket.getaddrinfo

    def loopback_only(host, *more, **named):
        assert host == "127.0.0.1"
        return look_up(host, *more, **named)

    monkeypatch.setattr(socket, "getaddrinfo", loopback_only)
    bare = {"HOME": str(tmp_path), "AWS_EC2_METADATA_DISABLED": "true", "NO_GCE_CHECK": "true"}
    cloud = Cloud(office.model)
    with mock.patch.dict(os.environ, bare, clear=True), closing(Loopback(cloud.answer)) as server:
        cloud.url = server.url
        yield cloud


@pytest.fixture
def aws(cloud):
    keys = {"AWS_ACCESS_KEY_ID": "AKIAMADEUP", "AWS_SECRET_ACCESS_KEY": "made-up"}
    return keys | {"AWS_REGION": "eu-west-1", "ANTHROPIC_BEDROCK_BASE_URL": cloud.url}


@pytest.fixture
def google(cloud, tmp_path):
    pem = rsa.generate_private_key(65537, 2048).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    account = {"type": "service_account", "project_id": "office", "client_email": "steward@office.example"}
    path = tmp_path / "account.json"
    path.write_text(json.dumps(account | {"private_key": pem.decode(), "token_uri": f"{cloud.url}/token"}))
    return {
        "GOOGLE_APPLICATION_CREDENTIALS": str(path),
        "CLOUD_ML_REGION": "eu",
        "ANTHROPIC_VERTEX_PROJECT_ID": "office",
        "ANTHROPIC_VERTEX_BASE_URL": f"{cloud.url}/v1",
    }


def findings(env, **config):
    return [problem.mend for problem in model_problems(env, Config(**config))]


def test_the_workspace_goes_with_replies_and_with_the_check(office, cloud):
    office.open({"ANTHROPIC_BASE_URL": cloud.url, "ANTHROPIC_WORKSPACE_ID": "wrkspc_a"}).say(EMPLOYEE, "how is the sky")
    assert findings(office.env) == []
    assert [request.headers["anthropic-workspace-id"] for request in cloud.requests] == ["wrkspc_a"] * 2


def test_the_check_says_when_a_key_needs_a_workspace(cloud):
    cloud.refusal = failure(400, "This API key is not scoped to a workspace.")
    [finding] = findings({"ANTHROPIC_BASE_URL": cloud.url})
    assert "ANTHROPIC_WORKSPACE_ID" in finding


def test_a_conversation_goes_through_bedrock(office, cloud, aws):
    assert "Seen." in office.open(aws, **BEDROCK).say(EMPLOYEE, "look around", use("look"), "Seen.").words
    assert cloud.requests[-1].path == "/model/eu.anthropic.claude-sonnet-5-6/invoke-with-response-stream"
    assert "Credential=AKIAMADEUP/" in cloud.requests[-1].headers["authorization"]
    assert json.dumps(office.model.requests[-1]["messages"]).count("cache_control") == 1


def test_a_bedrock_api_key_is_used_in_place_of_other_credentials(office, cloud, aws):
    office.open(aws | {"AWS_BEARER_TOKEN_BEDROCK": "made-up-key"}, **BEDROCK).say(EMPLOYEE, "how is the sky")
    assert cloud.requests[-1].headers["authorization"] == "Bearer made-up-key"


def test_an_older_model_on_bedrock_gets_the_api_version_that_it_knows(office, aws):
    office.open(aws, model_provider="bedrock", model="eu.anthropic.claude-haiku-4-5-20251001-v1:0")
    office.say(EMPLOYEE, "how is the sky")
    assert office.model.requests[-1]["anthropic_version"] == "bedrock-2023-05-31"


def test_a_conversation_goes_through_vertex(office, cloud, google):
    assert "Seen." in office.open(google, **VERTEX).say(EMPLOYEE, "look around", use("look"), "Seen.").words
    path = "/v1/projects/office/locations/eu/publishers/anthropic/models/claude-sonnet-5-6:streamRawPredict"
    assert cloud.requests[-1].path == path
    assert cloud.requests[-1].headers["authorization"] == "Bearer made-up-token"


def test_a_key_that_google_refuses_is_no_outage(office, cloud, google):
    cloud.refusal = Response.json({"error": "invalid_grant"}, 400)
    assert "steward doctor" in office.open(google, **VERTEX).say(EMPLOYEE, "how is the sky").words
    [finding] = findings(google, **VERTEX)
    assert "GOOGLE_APPLICATION_CREDENTIALS" in finding


def test_each_cloud_passes_the_check(aws, google):
    assert findings(aws, **BEDROCK) == []
    assert findings(google, **VERTEX) == []


def test_a_missing_variable_or_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "boto3", None)
    with pytest.raises(SetupError, match=r"(?s)AWS_REGION.*`bedrock` extra"):
        connect_model({}, Config(**BEDROCK))
