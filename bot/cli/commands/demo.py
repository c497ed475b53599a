"""`steward demo` runs the real Steward in a sample office, with the playground in place of Slack."""

import logging
import os
import sys
import threading
import webbrowser
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory

import click
import httpx2

from bot.cli.api_client import ApiClient, Decision, NoAnswer
from bot.cli.logs import log_to_stderr
from bot.cli.serving import Running, running
from bot.cli.skipping import SkippingClock, play_through
from bot.config.environment import read_environment
from bot.playground import sample
from bot.playground.actions import Actions
from bot.playground.coder import SampleCoder
from bot.playground.events import NotAcknowledged, Send
from bot.playground.mailbox import Mailbox
from bot.playground.microsoft import Microsoft
from bot.playground.page import Page, Tour
from bot.playground.room_calendar import SampleCalendar
from bot.playground.sample.bookings import sample_bookings
from bot.playground.sample.complaints import post_complaints
from bot.playground.sample.suggestions import suggestions
from bot.playground.shop import Shop
from bot.playground.slack import Slack
from bot.playground.weather import Weather
from bot.runtime import people
from bot.runtime.steward import Steward
from bot.web.server import free_port
from bot.workflow import managers
from bot.workflow.commands import run_command

STEWARD = (sys.executable, "-P", "-c", "from bot.cli.main import main; main()")  # the command may not be on PATH


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=3100, show_default=True, help="0 takes a free one.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def demo(port: int, no_browser: bool) -> None:
    """Try Steward in a sample office, with no Slack. Each start is fresh, and real data is never touched."""
    log_to_stderr(logging.WARNING)
    with _playground(read_environment(), port) as (steward, url):
        click.echo(f"Steward's playground is at {url}")
        if steward.services.model is None:
            click.echo("Only the built-in router is answering. To add Claude, set ANTHROPIC_API_KEY.")
        click.echo("Press Ctrl-C to stop. Nothing is kept.")
        if not no_browser:
            # From a thread, since a terminal browser would not return until it is closed.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        steward.wait()


@contextmanager
def _playground(own_env: Mapping[str, str], port: int) -> Iterator[tuple[Running, str]]:
    """Start the stand-ins, Steward and the page. Give the running Steward and the page's address."""
    clock = SkippingClock()
    with ExitStack() as parts:
        folder = parts.enter_context(TemporaryDirectory(prefix="steward-demo-"))
        workspace = sample.sample_workspace(clock)
        sample.add_departments(workspace)
        slack = parts.enter_context(closing(Slack(workspace, f"xoxb-{token_hex()}", token_hex())))
        shop = parts.enter_context(closing(Shop(token_hex())))
        mailbox = parts.enter_context(closing(Mailbox()))
        weather = parts.enter_context(closing(Weather(clock, sample.CITY)))
        outlook = parts.enter_context(closing(Microsoft(token_hex())))
        calendar = SampleCalendar(outlook, workspace)
        env = {name: value for name, value in own_env.items() if name.startswith("ANTHROPIC_")} | {
            **sample.sample_settings(Path(folder), shop, weather, outlook, mailbox),
            "STEWARD_DATABASE_URL": f"sqlite:///{folder}/steward.db",
            "STEWARD_PORT": str(free_port()),
            "SLACK_API_URL": slack.api_url,
            "SLACK_BOT_TOKEN": slack.bot_token,
            "SLACK_SIGNING_SECRET": slack.signing_secret,
        }
        with Path(env["STEWARD_CONFIG"]).open("a", encoding="utf-8") as settings:
            settings.write(f"public_url: http://127.0.0.1:{env['STEWARD_PORT']}\n")
        steward = parts.enter_context(running(env, clock=clock))
        with steward.services.steward.write() as tx:
            managers.store(tx, sample.MANAGERS)
            tx.session.add_all(sample_bookings(tx.now, tx.config.zone))
        config = steward.services.steward.config
        connect = partial(httpx2.Client, base_url=f"http://127.0.0.1:{env['STEWARD_PORT']}", trust_env=False)
        http = parts.enter_context(connect())
        script = parts.enter_context(connect(headers={"Authorization": f"Bearer {env[sample.SCRIPT_TOKEN]}"}))
        model = config.model if steward.services.model else None
        run_script, speak = partial(_run_sample_script, ApiClient(script)), partial(_speak, steward.services.steward)
        coder = parts.enter_context(closing(_sample_coder(env)))
        tour = Tour(config.timezone, model, suggestions(), run_script, speak, coder, calendar, mailbox, sample.SUPPORT)
        actions = Actions(slack, _sender(http))
        post_complaints(actions)
        skip = partial(play_through, steward.services, clock.skip)
        try:
            page = parts.enter_context(closing(Page(workspace, actions, skip, tour, port)))
        except OSError as error:
            raise click.ClickException(
                f"cannot listen on port {port} ({error.strerror}); give another --port"
            ) from None
        yield steward, page.url


def _sender(http: httpx2.Client) -> Send:
    def send(body: str, headers: dict[str, str]) -> tuple[int, str]:
        try:
            response = http.post("/slack/events", content=body, headers=headers)
        except httpx2.TransportError as error:
            raise NotAcknowledged(f"Steward did not answer: {error}") from None
        return response.status_code, response.text

    return send


def _speak(steward: Steward, user_id: str, language: str) -> None:
    choice = "auto" if language == "en" else language  # as at the start, when the model answers in kind
    run_command(steward, people.admit(steward, user_id), f"language {choice}")


def _sample_coder(env: Mapping[str, str]) -> SampleCoder:
    """Return an agent whose hook is the real `steward hook`, in a process of its own."""
    options = ["--scenario", "shell", "--timeout", "1h", "--on-behalf-of", sample.EMPLOYEE]
    own = {"STEWARD_URL": f"http://127.0.0.1:{env['STEWARD_PORT']}", "STEWARD_TOKEN": env[sample.CODER_TOKEN]}
    return SampleCoder([*STEWARD, "hook", *options], os.environ | own | {"no_proxy": "*"}, sample.LEAD)


def _run_sample_script(client: ApiClient) -> None:
    """Ask the sample questions as an outside script would, and report success for each that is approved."""

    def act_on(decision: Decision) -> None:
        with suppress(NoAnswer, RuntimeError):  # the demo has stopped, and closed the client
            if (decision := client.wait_for(decision))["state"] == "approved":
                client.report(decision, "succeeded", "Being a sample, it only pretended.")

    for question in sample.QUESTIONS:
        threading.Thread(target=act_on, args=(client.ask(token_hex(), question),), daemon=True).start()
