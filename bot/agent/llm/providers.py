"""Builds the SDK's client for each service that offers Claude: Anthropic's own, Amazon Bedrock and Google's Vertex."""

import os
import re
from collections.abc import Mapping
from importlib import import_module
from typing import Any

from anthropic import Anthropic, AnthropicBedrock, AnthropicVertex, Timeout

from bot.config.problems import SetupError
from bot.config.schema import Config

ANTHROPIC_URL = "https://api.anthropic.com"
CONNECT_SECONDS = 5
BEFORE_CLAUDE_4_7 = re.compile(r"claude-(3|[a-z]{1,20}-4-([0-6]\b|20))")

Client = Anthropic | AnthropicBedrock | AnthropicVertex


def client_for(env: Mapping[str, str], config: Config, silence_seconds: float) -> Client:
    """Return a client that never retries. Raise `SetupError` if a cloud's extra or one of its variables is missing."""
    build = {"anthropic": _anthropic, "bedrock": _bedrock, "vertex": _vertex}[config.model_provider]
    return build(env, timeout=timeout_of(silence_seconds), max_retries=0)


def timeout_of(silence_seconds: float) -> Timeout:
    return Timeout(silence_seconds, connect=CONNECT_SECONDS)


def extra_body(config: Config) -> dict[str, str] | None:
    """Return what each request must add. On Bedrock, older models refuse the API version that the SDK sends."""
    is_old = config.model_provider == "bedrock" and BEFORE_CLAUDE_4_7.search(config.model)
    return {"anthropic_version": "bedrock-2023-05-31"} if is_old else None


def _anthropic(env: Mapping[str, str], **options: Any) -> Client:
    workspace = env.get("ANTHROPIC_WORKSPACE_ID")
    # The key and the address are always given, or the SDK would look in the process's environment.
    return Anthropic(
        api_key=env.get("ANTHROPIC_API_KEY") or "none",  # a local server needs none
        base_url=env.get("ANTHROPIC_BASE_URL") or ANTHROPIC_URL,
        default_headers={"anthropic-workspace-id": workspace} if workspace else None,
        **options,
    )


def _bedrock(env: Mapping[str, str], **options: Any) -> Client:
    _require("bedrock", "boto3", env, "AWS_REGION")
    if key := env.get("AWS_BEARER_TOKEN_BEDROCK"):
        options["api_key"] = key
    else:  # with none of these, boto3 looks in its files and for the machine's role
        options["aws_access_key"] = env.get("AWS_ACCESS_KEY_ID")
        options["aws_secret_key"] = env.get("AWS_SECRET_ACCESS_KEY")
        options["aws_session_token"] = env.get("AWS_SESSION_TOKEN")
        options["aws_profile"] = env.get("AWS_PROFILE")
    return AnthropicBedrock(aws_region=env["AWS_REGION"], base_url=env.get("ANTHROPIC_BEDROCK_BASE_URL"), **options)


def _vertex(env: Mapping[str, str], **options: Any) -> Client:
    _require("vertex", "google.auth", env, "CLOUD_ML_REGION", "ANTHROPIC_VERTEX_PROJECT_ID")
    if path := env.get("GOOGLE_APPLICATION_CREDENTIALS"):
        os.environ["GOOGLE_APPLICATION_CREDENTIALS"] = path  # it may come from .env, and google-auth looks only here
    return AnthropicVertex(
        region=env["CLOUD_ML_REGION"],
        project_id=env["ANTHROPIC_VERTEX_PROJECT_ID"],
        base_url=env.get("ANTHROPIC_VERTEX_BASE_URL"),
        **options,
    )


def _require(provider: str, module: str, env: Mapping[str, str], *variables: str) -> None:
    needs = [f"{name}; set it in .env" for name in variables if not env.get(name)]
    try:
        import_module(module)
    except ImportError:
        needs.append(f"{module}; install Steward with its `{provider}` extra")
    if needs:
        raise SetupError(*(f"`model_provider: {provider}` needs {need}" for need in needs))
