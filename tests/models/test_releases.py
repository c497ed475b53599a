"""What a release has stored, and the buttons that it has posted, work in every later release."""

import json
import sqlite3
from contextlib import closing
from datetime import datetime
from importlib.metadata import version

import pytest

from bot.playground.sample import EMPLOYEE
from bot.playground.surfaces import Message
from tests.models import busy_office, newer_work
from tests.models.store_office import NEWER, RELEASES

STORED = sorted(folder.name for folder in RELEASES.iterdir())


def load(office, folder):
    path = office.folder / "stored.db"
    with closing(sqlite3.connect(path)) as database:
        database.executescript((folder / "steward.sql").read_text("utf-8"))
    stored = json.loads((folder / "office.json").read_text("utf-8"))
    office.config = stored["config"]
    office.configure({"STEWARD_DATABASE_URL": f"sqlite:///{path}"})
    office.clock.now = datetime.fromisoformat(stored["now"])
    office.clock.advance(minutes=1)
    office.workspace.messages += [Message(**message) for message in stored["messages"]]
    for person in office.workspace.people:
        office.workspace.channel(person)  # opens their direct messages
    return {name: office.workspace.messages[index] for name, index in stored["posts"].items()}


@pytest.mark.databases("sqlite")
@pytest.mark.parametrize("release", STORED)
def test_an_office_that_a_release_stored_is_opened_and_decided(office, release):
    posts = load(office, RELEASES / release)
    busy_office.finish(office, posts)
    assert office.bookings("cancelled")[0].user_id == EMPLOYEE


@pytest.mark.databases("sqlite")
@pytest.mark.parametrize("release", [release for release in STORED if release != "0.1.0"])
def test_so_is_the_work_that_came_with_0_2_0(office, release):
    newer_work.finish(office, load(office, RELEASES / release / NEWER))


def test_this_release_has_stored_an_office():
    assert version("steward") in STORED, "run `python -m tests.models.store_office`"
