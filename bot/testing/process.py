"""One start of Steward, wired as `steward run` wires it, but whose jobs wait until the test works through them."""

from collections import deque
from collections.abc import Mapping

from bot.cli.serving import slack_endpoint
from bot.cli.wiring import open_steward
from bot.runtime.steward import Clock, Job
from bot.slack.app import build_bolt_app
from tasks.services import Services

ENDLESS = 10_000  # jobs in a row


class Process:
    def __init__(self, env: Mapping[str, str], clock: Clock) -> None:
        self.jobs: deque[tuple[Job, str]] = deque()
        self.steward = open_steward(env, clock=clock, wake=lambda job, key: self.jobs.append((job, key)))
        self.services = Services.of(self.steward)
        self.receive = slack_endpoint(build_bolt_app(self.steward, self.services.slack))

    def work(self) -> None:
        """Do the jobs that were woken, and those that they wake, oldest first."""
        for _ in range(ENDLESS):
            if not self.jobs:
                return
            self.services.perform(*self.jobs.popleft())
        raise RuntimeError(f"Jobs keep waking one another: {set(self.jobs)}")

    def end(self) -> None:
        self.steward.database.close()
