"""Measures the sweep: with nothing due, and with a great many deadlines due at once."""

import statistics
import time
from contextlib import closing
from datetime import timedelta

from sqlalchemy import insert
from sqlmodel import col, func, select

from bot.messaging.outbox import Kind
from bot.playground.sample import EMPLOYEE
from bot.testing.office import Office
from bot.workflow.approval.deadlines import handle_overdue
from models.inbox import InboxItem
from models.outbox import Post
from models.runs import Run, State, Transition, Vote
from tests.workflow.steps import ask_for, await_approval

SWEEPS = 300


def open_office(folder):
    folder.mkdir()
    return closing(Office(folder).open())


def multiply(office, run_id, copies):
    """Insert copies of a real run, with its message, transitions, votes and posts, for many different people."""
    with office.steward.write() as tx:
        run = tx.session.get_one(Run, run_id)
        related = {
            Run: [run],
            InboxItem: tx.session.exec(select(InboxItem).filter_by(trace_id=run.trace_id)).all(),
            Transition: tx.session.exec(select(Transition).filter_by(run_id=run_id)).all(),
            Vote: tx.session.exec(select(Vote).filter_by(run_id=run_id)).all(),
            Post: tx.session.exec(select(Post).filter_by(about=run_id)).all(),
        }
        for table, rows in related.items():
            originals = [{name: value for name, value in row if name != "id" or table is Run} for row in rows]
            for start in range(0, copies, 5000):
                numbers = range(start, min(start + 5000, copies))
                batch = [copied(row, run_id, number) for number in numbers for row in originals]
                if batch:
                    tx.session.connection().execute(insert(table), batch)


def copied(row, run_id, number):
    renamed = {run_id: f"{run_id}{number}", EMPLOYEE: f"U0STAFF{number % 2000:04d}"}
    copy = {name: renamed.get(value, value) if isinstance(value, str) else value for name, value in row.items()}
    return copy | {name: f"{row[name]}:{number}" for name in ("key", "trace_id") if name in row}


def sweep_ms(office):
    """Time one sweep, with every job that it wakes."""
    began = time.perf_counter()
    office.sweep()
    return (time.perf_counter() - began) * 1000


def idle_sweeps(folder):
    with open_office(folder / "empty") as empty, open_office(folder / "full") as full:
        full.confirm(ask_for(full))
        await_approval(full, days=30)
        finished, waiting = full.runs()
        multiply(full, finished.id, 100_000)
        multiply(full, waiting.id, 10_000)
        pairs = [(sweep_ms(empty), sweep_ms(full)) for _ in range(SWEEPS)]
    empty_ms, full_ms = map(statistics.median, zip(*pairs, strict=True))
    return {
        "sweep_empty_ms": round(empty_ms, 2),
        "sweep_full_ms": round(full_ms, 2),
        "sweep_ratio": round(full_ms / empty_ms, 2),
    }


def deadlines_seconds(folder, count):
    """Time `count` deadlines: half are approvals that are escalated, and half are confirmations that expire."""
    with open_office(folder) as office:
        await_approval(office, days=30)
        ask_for(office, "boardroom", days=31)
        for run in office.runs():
            multiply(office, run.id, count // 2 - 1)
        office.clock.advance(hours=2)
        began = time.perf_counter()
        handle_overdue(office.steward)
        seconds = time.perf_counter() - began
        with office.steward.read() as tx:
            queued = select(func.count()).where(col(Post.due_at).is_not(None), col(Post.ts).is_(None))
            assert tx.session.exec(queued.where(Post.kind != Kind.REMINDER)).one() == count
            assert tx.session.exec(select(func.count()).where(Run.state == State.EXPIRED)).one() == count // 2
            assert tx.session.exec(select(func.min(Run.due_at))).one() > tx.now + timedelta(hours=1)
    return seconds


def measure(folder):
    # The small ones take as long in all as the large one, and surround it, since a machine's speed drifts.
    counts = [*[1_000] * 5, 10_000, *[1_000] * 5]
    seconds = [deadlines_seconds(folder / str(number), count) for number, count in enumerate(counts)]
    many, few = seconds.pop(5), statistics.mean(seconds)
    return idle_sweeps(folder) | {
        "deadlines_1000_s": round(few, 2),
        "deadlines_10000_s": round(many, 2),
        "deadlines_ratio": round(many / few, 2),
    }
