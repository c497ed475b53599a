"""Reads the settings that come from the environment and from `.env`."""

import os
import re
from collections.abc import Iterator, Mapping
from io import StringIO
from pathlib import Path

from dotenv.parser import parse_stream

from bot.config.problems import Problem, SetupError

DOTENV = Path(".env")
IN_PROCESS_BROKER = "memory://localhost/"
CREDENTIALS = (
    *("SLACK_BOT_TOKEN", "SLACK_APP_TOKEN", "SLACK_SIGNING_SECRET"),
    *("ANTHROPIC_API_KEY", "ANTHROPIC_WORKSPACE_ID", "AWS_BEARER_TOKEN_BEDROCK"),
)
ADDRESSES = ("SLACK_API_URL", "ANTHROPIC_BASE_URL", "ANTHROPIC_BEDROCK_BASE_URL", "ANTHROPIC_VERTEX_BASE_URL")


def read_environment() -> dict[str, str]:
    """Return the process's variables over those of `./.env`, without empty ones. Raise `SetupError` for a bad one."""
    sources = (dict(_read_dotenv(DOTENV)), os.environ)
    env = {name: value.strip() for source in sources for name, value in source.items() if value.strip()}
    if problems := list(_malformed_values(env)):
        raise SetupError(*problems)
    return env


def config_path(env: Mapping[str, str]) -> Path:
    return Path(env.get("STEWARD_CONFIG", "steward.yml"))


def database_url(env: Mapping[str, str]) -> str:
    return env.get("STEWARD_DATABASE_URL") or f"sqlite:///{config_path(env).absolute().with_name('steward.db')}"


def broker_url(env: Mapping[str, str]) -> str:
    url = env.get("STEWARD_BROKER_URL", IN_PROCESS_BROKER)
    if not re.fullmatch(r"(memory|rediss?|amqps?)://(.{0,500}@)?([\w.-]*|\[[\w:]+])(:\d{1,5})?([/?].*)?", url):
        raise SetupError("STEWARD_BROKER_URL is no broker's address; write redis://HOST:6379/0")
    return url


def http_address(env: Mapping[str, str]) -> tuple[str, int]:
    port = env.get("STEWARD_PORT", "3000")
    if not port.isdecimal() or int(port) > 65535:
        raise SetupError(f"STEWARD_PORT is `{port}`; set it to a number up to 65535")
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


def _read_dotenv(path: Path) -> Iterator[tuple[str, str]]:
    """Yield the file's names and values. An error gives a line's number and never its text, which may be secret."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except (FileNotFoundError, IsADirectoryError):  # `.env` is also a common name for a virtual environment
        return
    except UnicodeError:
        raise SetupError(".env is not UTF-8 text; save it as UTF-8") from None
    except OSError as error:
        raise SetupError(f".env cannot be read ({error.strerror}); check its owner and mode") from None
    for entry in parse_stream(StringIO(text)):
        if entry.error or (entry.key and (entry.value is None or not re.fullmatch(r"[\w.-]+", entry.key))):
            source = entry.original.string
            line = entry.original.line + source.removesuffix(source.lstrip()).count("\n")
            raise SetupError(f".env, line {line}: write NAME=value, and save the file as UTF-8")
        if entry.key and entry.value:
            yield entry.key, entry.value


def _malformed_values(env: Mapping[str, str]) -> Iterator[str]:
    for name in CREDENTIALS:
        if not re.fullmatch(r"[!-~]*", env.get(name, "")):
            yield f"{name} holds a space, a curly quote or the like; paste it again, with no quotes"
    for name in ADDRESSES:
        if name in env and not re.fullmatch(r"https?://[^\s/]\S*", env[name]):
            yield f"{name} is no web address; write one that starts with http:// or https://"
