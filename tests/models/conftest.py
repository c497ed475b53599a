import os
import subprocess
import sys
from contextlib import ExitStack

import pytest
from click.testing import CliRunner

from bot.cli.main import main
from models.db.database import Database


@pytest.fixture
def cli(office, monkeypatch):
    """Give a function that runs a `steward` command in the office's folder, with only the office's environment."""
    monkeypatch.chdir(office.folder)
    for name in [name for name in os.environ if name.startswith("STEWARD_")]:
        monkeypatch.delenv(name)
    return lambda *words: CliRunner().invoke(main, list(map(str, words)), env=office.env, catch_exceptions=False)


@pytest.fixture
def connect(database_url):
    """Give a function that opens a connection pool of its own, as another process would have."""
    opened = []

    def connect(**options):
        opened.append(Database(database_url, **options))
        return opened[-1]

    yield connect
    for database in opened:
        database.close()


@pytest.fixture
def database(office):
    return office.steward.database


@pytest.fixture
def start_script(database_url):
    """Give a function that runs Python source in a process of its own, with the database's URL as its argument."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with ExitStack() as stack:

        def start_script(source):
            command = [sys.executable, "-c", source, database_url]
            process = stack.enter_context(subprocess.Popen(command, text=True, bufsize=1, **pipes))
            stack.callback(process.kill)
            return process

        yield start_script
