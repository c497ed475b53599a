"""`steward init` writes the three files that a new office starts from."""

import os
import sys
from collections.abc import Callable
from functools import partial
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

import click
from pydantic import TypeAdapter, ValidationError

from bot.config.environment import config_path, read_environment
from bot.config.terms import HttpAddress, UserId, ZoneName
from bot.slack.manifest import manifest_text

MANIFEST = Path("manifest.yml")
NEXT_STEPS = """
Next:
  1. At https://api.slack.com/apps, choose Create New App, From a manifest, and paste manifest.yml.
  2. Install the app, and put its bot token and its {secret} in .env.
  3. Put your own admins, rooms and kinds of request in {config}.
  4. Run `steward doctor`, then `steward run`."""


def _checked(kind: Any) -> Callable[[str], str]:
    """Return a click converter that validates a value as this pydantic type."""

    def check(value: str) -> str:
        try:
            return TypeAdapter[str](kind).validate_python(value.strip())
        except ValidationError as error:
            raise click.BadParameter(error.errors()[0]["msg"].removeprefix("Value error, ")) from None

    return check


@click.command()
@click.option("--timezone", type=_checked(ZoneName), metavar="ZONE", help="The office's, such as Europe/Berlin.")
@click.option("--admin", type=_checked(UserId), metavar="MEMBER_ID", help="The first admin, such as U012AB3CD.")
@click.option("--http", "url", type=_checked(HttpAddress), metavar="URL", help="Steward's address, for HTTP mode.")
def init(timezone: str | None, admin: str | None, url: str | None) -> None:
    """Write steward.yml, .env and the Slack manifest. No file is overwritten."""
    config = config_path(read_environment())
    if sys.stdin.isatty() and not config.exists():
        timezone = timezone or click.prompt("The office's time zone", "UTC", value_proc=_checked(ZoneName))
        question, member_id = "Your Slack member ID (profile, ⋮, Copy member ID), or Enter to skip", _checked(UserId)
        admin = admin or click.prompt(
            question, "", show_default=False, value_proc=lambda text: text and member_id(text)
        )
    settings = Template(_template("steward.yml")).substitute(
        timezone=timezone or "UTC",
        admins=admin or "",
        boardroom="approvers: admins, on_timeout: escalate" if admin else "on_timeout: escalate",
        second_stage="- " if admin else "# - ",  # a stage may not name an empty group
    )
    _create(config, settings)
    _create(Path(".env"), _template("env"), mode=0o600)
    _create(MANIFEST, manifest_text(url))
    if url and MANIFEST.read_text("utf-8", errors="replace") != manifest_text(url):
        raise click.ClickException(f"that {MANIFEST} is not the one for {url}; move it away, and run this again")
    click.echo(NEXT_STEPS.format(secret="signing secret" if url else "app-level token", config=config))


def _template(name: str) -> str:
    return files("bot.cli").joinpath("templates", name).read_text(encoding="utf-8")


def _create(path: Path, text: str, mode: int = 0o666) -> None:
    try:
        with open(path, "x", encoding="utf-8", opener=partial(os.open, mode=mode)) as file:
            file.write(text)
    except FileExistsError:
        click.echo(f"Kept {path}, which was already there")
    except OSError as error:
        raise click.ClickException(f"cannot write {path} ({error.strerror}); choose a folder of your own") from None
    else:
        click.echo(f"Wrote {path}")
