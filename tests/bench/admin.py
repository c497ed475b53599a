"""Measures what admins do to a large office: saving the config, and replaying the record with `whatif`."""

import time
from contextlib import closing

from sqlmodel import col, func, select

from bot.playground.sample import ADMIN
from bot.skills.admin.replay import MOST_RUNS
from models.outbox import Post
from tests.bench.burst import busy_cores
from tests.bench.sweeps import multiply, open_office
from tests.processes import LiveOffice, add_people, wait_until
from tests.servers import Postgres, Redis
from tests.workflow.steps import ask_for

SAVES, WAITING = 5, 1000


def seconds_for(action):
    began = time.perf_counter()
    action()
    return round(time.perf_counter() - began, 2)


def until_in_force(folder):
    """Time each save until all four processes have taken it."""
    folder.mkdir()
    with (
        Postgres() as postgres,
        Redis() as redis,
        closing(LiveOffice(folder, postgres.create_database(), redis.url)) as office,
    ):
        processes = office.start("serve", "beat", "worker", "worker")

        def save(number):
            office.configure(budget={"reply_tokens": 1000 + number})
            wait_until(lambda: all(one.output.count("config is in force") > number for one in processes), "the save")

        with busy_cores():
            return [seconds_for(lambda number=number: save(number)) for number in range(SAVES)]


def undrawn_count(office):
    with office.steward.read() as tx:
        return tx.session.exec(select(func.count()).where(col(Post.due_at) <= tx.now)).one()


def draw_all(office):
    office.sweep()
    while undrawn_count(office):
        office.advance(seconds=1)


def ask_for_the_boardroom(office, person, day, hour):
    """Go past the office's own `ask` and `confirm`, which read every card each time."""
    office.actions.say(person, f"book the Boardroom on {office.at('12:00', day):%Y-%m-%d} at {hour}:00")
    office.work()
    office.actions.press(person, office.cards(person)[0], "decision.approve")
    office.work()


def with_cards_waiting(folder):
    """Time the save itself, and then the drawing of every waiting card, of which none differs."""
    with open_office(folder) as office:
        for number, person in enumerate(add_people(office, WAITING)):
            ask_for_the_boardroom(office, person, day=2 + number // 10, hour=13 + number % 10)
            office.clock.advance(seconds=1)  # the approvers' channel takes a post a second
        draw_all(office)
        office.configure(budget={"reply_tokens": 1000})
        save, posts = seconds_for(office.process.reloader.reload), undrawn_count(office)
        updates = len(office.slack.called("chat.update"))
        drawing = seconds_for(lambda: draw_all(office))
        updated = len(office.slack.called("chat.update")) - updates
    return {"save_s": save, "posts": posts, "drawing_s": drawing, "cards_updated": updated}


def whatif_seconds(folder):
    with open_office(folder) as office:
        add_people(office, MOST_RUNS)
        office.confirm(ask_for(office))
        multiply(office, office.runs()[0].id, MOST_RUNS - 1)
        seconds = seconds_for(lambda: office.command(ADMIN, "whatif booking L3"))
        assert f"of the {MOST_RUNS:,} requests" in office.ephemerals(ADMIN).words
        return seconds


def measure(folder):
    return {
        "in_force_s": until_in_force(folder / "live"),
        **with_cards_waiting(folder / "waiting"),
        "whatif_s": whatif_seconds(folder / "whatif"),
    }
