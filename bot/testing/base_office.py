"""The base of the test office: it starts and stops Steward and its stand-ins, and moves the clock."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime, time, timedelta
from pathlib import Path
from typing import Any, Self

from bot.playground import sample
from bot.playground.actions import Actions
from bot.playground.mailbox import Mailbox
from bot.playground.shop import TOKEN_ENV, Shop
from bot.playground.slack import Slack
from bot.playground.surfaces import Json
from bot.playground.weather import Weather
from bot.runtime.steward import Steward
from bot.testing.clock import Clock
from bot.testing.model import Model
from bot.testing.process import Process
from bot.workflow.sweep import sweep

CONFIG: Json = {
    "timezone": "Europe/Berlin",
    "admins": [sample.ADMIN, sample.SECOND_ADMIN],
    "embeddings": "off",  # so that no test downloads a model
    "handoff_channel": sample.HELP,
    "groups": {
        "facilities": {
            "members": [sample.APPROVER, sample.SECOND_APPROVER],
            "channel": sample.FACILITIES,
            "backup": "leads",
        },
        "leads": {"members": [sample.LEAD]},
    },
    "scenarios": {"boardroom": {"approvers": "facilities"}},
    "resources": [
        {"id": "fuji", "name": "Fuji", "kind": "room", "capacity": 6, "features": ["screen"]},
        {"id": "etna", "name": "Etna", "kind": "room", "capacity": 4},
        {"id": "boardroom", "name": "Boardroom", "kind": "room", "capacity": 20, "scenario": "boardroom"},
    ],
}
MONEY: Json = {
    "credit": {"level": "L3", "loss_cap": 50, "approvers": "leads"},
    "refund": {"approvers": "leads"},
}


class BaseOffice:
    """Steward and its stand-ins. Steward starts with `CONFIG` when it is first needed, unless `open` has started it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.config = CONFIG
        self.clock = Clock()
        self.workspace = sample.sample_workspace(self.clock)
        self.slack = Slack(self.workspace)
        self.model = Model()
        self.shop = Shop()
        self.weather = Weather(self.clock)
        self.actions = Actions(self.slack, lambda body, headers: self.process.receive(body, headers)[:2])
        self.env = {
            "STEWARD_CONFIG": str(folder / "steward.yml"),
            "SLACK_API_URL": self.slack.api_url,
            "SLACK_BOT_TOKEN": self.slack.bot_token,
            "SLACK_SIGNING_SECRET": self.slack.signing_secret,
            "ANTHROPIC_BASE_URL": self.model.url,
            "ANTHROPIC_API_KEY": self.model.api_key,
        }
        self._process: Process | None = None
        self._mailbox: Mailbox | None = None
        self._paused = False

    @property
    def mailbox(self) -> Mailbox:
        """The customers' mail server. Steward sends to it once it is opened with `mail=office.mailbox.settings`."""
        if self._mailbox is None:
            self._mailbox = Mailbox()
        return self._mailbox

    @property
    def process(self) -> Process:
        if self._process is None:
            self.configure()
            self._process = Process(lambda: self.env, self.clock)
        return self._process

    @property
    def steward(self) -> Steward:
        return self.process.steward

    def configure(self, env: Mapping[str, str | None] | None = None, **changes: Any) -> Self:
        """Change the environment and `steward.yml`, for the next start. Mappings are merged; None removes a key."""
        self.env = _merged(self.env, env or {})
        self.config = _merged(self.config, changes)
        text = json.dumps(self.config, indent=2, ensure_ascii=False, default=str)
        (self.folder / "steward.yml").write_text(text, encoding="utf-8")
        return self

    def open(self, env: Mapping[str, str | None] | None = None, **changes: Any) -> Self:
        """Start Steward, or start it again, with changes as `configure` takes them."""
        return self.configure(env, **changes).restart()

    def reload(self, env: Mapping[str, str | None] | None = None, **changes: Any) -> Self:
        """Save changes as `configure` takes them, and have the running Steward take them up, or refuse them."""
        reloader = self.process.reloader
        self.configure(env, **changes)
        reloader.reload()
        self.work()
        return self

    def open_shop(self, env: Mapping[str, str | None] | None = None, **changes: Any) -> Self:
        """Start as `open` does, with refunds and credits from `shop`, under the rules in `MONEY`."""
        refunds = {"url": self.shop.url, "token_env": TOKEN_ENV}
        return self.configure({TOKEN_ENV: self.shop.token}, refunds=refunds, scenarios=MONEY).open(env, **changes)

    def without_model(self) -> Self:
        return self.open({"ANTHROPIC_BASE_URL": None, "ANTHROPIC_API_KEY": None})

    def restart(self) -> Self:
        """Start again as after `kill -9`: queued jobs are lost, and only the database is left."""
        self._end()
        self.sweep()
        return self

    def close(self) -> None:
        self._end()
        self.slack.close()
        self.model.close()
        self.shop.close()
        self.weather.close()
        if self._mailbox:
            self._mailbox.close()

    def work(self) -> None:
        """Run the queued jobs, and those that they queue, unless the office is `paused`."""
        if not self._paused:
            self.process.work()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Hold the workers back until the block ends. Steward still acknowledges what it is sent."""
        self._paused = True
        try:
            yield
        finally:
            self._paused = False
        self.work()

    def sweep(self) -> None:
        sweep(self.steward)
        self.work()

    def advance(self, *, every: timedelta | None = None, **span: float) -> None:
        """Move the clock by `hours=`, `minutes=` and so on. Beat sweeps at the end, and `every` so often on the way."""
        end = self.clock() + timedelta(**span)
        while every and self.clock() + every < end:
            self.clock.now += every
            self.sweep()
        self.clock.now = end
        self.sweep()

    def at(self, hour: str, days: int = 1) -> datetime:
        """Return a time such as "14:00" in the office's zone, by default tomorrow."""
        zone = self.steward.config.zone
        day = self.clock().astimezone(zone).date() + timedelta(days=days)
        return datetime.combine(day, time.fromisoformat(hour), zone)

    def _end(self) -> None:
        if self._process:
            self._process.end()
        self._process = None


def _merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        if value is None:
            merged.pop(key, None)
        elif isinstance(value, Mapping) and isinstance(merged.get(key), Mapping):
            merged[key] = _merged(merged[key], value)
        else:
            merged[key] = value
    return merged
