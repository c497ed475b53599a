"""The demo's clock, and how a visitor skips ahead on it."""

import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta

from sqlmodel import col, select

from bot.runtime.steward import Job, Steward, real_time
from bot.workflow.sweep import sweep
from models.leases import LeaseRow
from tasks.services import Services

STEP = timedelta(minutes=1)  # with longer ones, Steward would take the gap for an outage
PATIENCE_SECONDS, LOOK_EVERY_SECONDS = 30, 0.02

_one_at_a_time = threading.Lock()


class SkippingClock:
    """The real clock, plus all the time that the visitor has skipped."""

    def __init__(self) -> None:
        self._ahead = timedelta()

    def __call__(self) -> datetime:
        return real_time() + self._ahead

    def skip(self, span: timedelta) -> None:
        self._ahead += span


def play_through(services: Services, move_clock: Callable[[timedelta], object], span: timedelta) -> None:
    """Move the clock on minute by minute, and do each minute's work before the next begins."""
    jobs: deque[tuple[Job, str]] = deque()

    def wake(job: Job, key: str, after: timedelta = timedelta(), /) -> None:
        if not after:  # a later minute's sweep finds the rest
            jobs.append((job, key))

    # The jobs are done in this thread, since a worker would not say when it has finished.
    here = replace(services, steward=replace(services.steward, wake=wake))
    with _one_at_a_time:
        for _ in range(span // STEP):
            if here.steward.stopping.is_set():
                return
            _wait_for_workers(here.steward)
            move_clock(STEP)
            sweep(here.steward)
            while jobs:
                here.perform(*jobs.popleft())


def _wait_for_workers(steward: Steward) -> None:
    """Let the workers finish what they have in hand, or the next step would end their leases."""
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < give_up_at:
        with steward.read() as tx:
            if not tx.session.exec(select(LeaseRow.key).where(col(LeaseRow.expires_at) > tx.now)).first():
                return
        time.sleep(LOOK_EVERY_SECONDS)
