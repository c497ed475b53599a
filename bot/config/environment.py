"""Settings that come from the environment, and from `.env`."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from dotenv import dotenv_values

from bot.config.problems import Problem, SetupError

IN_PROCESS_BROKER = "memory://localhost/"


def read_environment() -> dict[str, str]:
    """The process's own variables win over `.env` in the current folder. An empty value counts as none."""
    try:
        from_file = dotenv_values(".env", encoding="utf-8-sig", interpolate=False)
    except (OSError, UnicodeError) as error:
        raise SetupError([Problem((), f".env cannot be read ({error}); save it as UTF-8")]) from None
    return {name: value for source in (from_file, os.environ) for name, value in source.items() if value}


def config_path(env: Mapping[str, str]) -> Path:
    return Path(env.get("STEWARD_CONFIG", "steward.yml"))


def database_url(env: Mapping[str, str]) -> str:
    return env.get("STEWARD_DATABASE_URL") or f"sqlite:///{config_path(env).absolute().with_name('steward.db')}"


def broker_url(env: Mapping[str, str]) -> str:
    return env.get("STEWARD_BROKER_URL", IN_PROCESS_BROKER)


def http_address(env: Mapping[str, str]) -> tuple[str, int]:
    port = env.get("STEWARD_PORT", "3000")
    if not port.isdecimal() or int(port) > 65535:
        raise SetupError([Problem((), f"STEWARD_PORT is `{port}`; set it to a number up to 65535")])
    return env.get("STEWARD_HOST", "127.0.0.1"), int(port)


def missing_slack_tokens(env: Mapping[str, str], *, listening: bool) -> Iterator[Problem]:
    if "SLACK_BOT_TOKEN" not in env:
        yield Problem((), "SLACK_BOT_TOKEN is not set; put the app's Bot User OAuth Token (xoxb-…) in .env")
    if listening and "SLACK_APP_TOKEN" not in env and "SLACK_SIGNING_SECRET" not in env:
        yield Problem(
            (),
            "SLACK_APP_TOKEN is not set; put an app-level token (xapp-…) with connections:write in .env, "
            "or SLACK_SIGNING_SECRET for HTTP mode",
        )
