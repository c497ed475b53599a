"""Stores an office as this release leaves it, for later releases to open: `python -m tests.models.store_office`.

Run it once for each release, and never change what a published one has stored.
"""

import json
import sqlite3
import sys
from contextlib import closing
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.testing.office import Office
from tests.models import busy_office, newer_work

RELEASES = Path(__file__).parent / "releases"
NEWER = "newer-work"  # a second office, in each release from 0.2.0 on


def store(office, work, folder):
    posts, messages = work.begin(office), office.workspace.messages
    surroundings = {
        "now": office.clock().isoformat(),
        "config": office.config,
        "posts": {name: messages.index(post) for name, post in posts.items()},
        "messages": [asdict(message) for message in messages],
    }
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "office.json").write_text(json.dumps(surroundings, indent=1, ensure_ascii=False) + "\n", "utf-8")
    with closing(sqlite3.connect(office.folder / "steward.db")) as database:
        (folder / "steward.sql").write_text("\n".join(database.iterdump()) + "\n", "utf-8")


if __name__ == "__main__":
    if (release := RELEASES / version("steward")).exists():
        sys.exit(f"{release.name} is stored already. Raise the version in pyproject.toml, and run `make install`.")
    for work, folder in ((busy_office, release), (newer_work, release / NEWER)):
        with TemporaryDirectory() as scratch, closing(Office(Path(scratch))) as office:
            store(office, work, folder)
