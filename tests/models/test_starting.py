"""Real processes on one database."""

import signal
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager

import pytest
from sqlalchemy import make_url, text

from bot.config.problems import SetupError
from models.controls import Control
from models.db.database import Database
from models.migrations import known_revisions, migrate

# Each has done its imports before it says that it is ready, so that all of them reach the database at once.
MIGRATE = """
import sys, alembic.command
from models.db.database import Database
from models.migrations import all_tables, migrate, stored_revision

all_tables()
database = Database(sys.argv[1])
print("ready", flush=True)
input()
migrate(database)
print(stored_revision(database))
"""
WRITE_AND_WAIT = """
import sys, models.db.database
from models.controls import Control

models.db.database.SILENCE_SECONDS = 1
with models.db.database.Database(sys.argv[1]).write() as session:
    session.add(Control(name="late"))
    session.flush()
    print("ready", flush=True)
    input()
"""


@contextmanager
def started(source, url):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", source, url], text=True, bufsize=1, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def test_processes_that_start_together_on_a_new_database_all_come_up(database_url):
    with ExitStack() as stack:
        processes = [stack.enter_context(started(MIGRATE, database_url)) for _ in range(3)]
        assert [process.stdout.readline() for process in processes] == ["ready\n"] * 3
        for process in processes:
            process.stdin.write("\n")
        assert [process.communicate(timeout=120) for process in processes] == [(f"{known_revisions()[-1]}\n", "")] * 3


@pytest.mark.databases("postgresql")
def test_a_frozen_writer_loses_the_lock_and_cannot_commit_when_it_thaws(database_url):
    with closing(Database(database_url)) as database:
        migrate(database)
        with started(WRITE_AND_WAIT, database_url) as frozen:
            assert frozen.stdout.readline() == "ready\n"
            frozen.send_signal(signal.SIGSTOP)
            with database.write() as session:
                session.add(Control(name="meanwhile"))
            frozen.send_signal(signal.SIGCONT)
            assert "DatabaseDown" in frozen.communicate("\n", timeout=120)[1]
        with database.read() as session:
            assert session.exec(text("SELECT name FROM controls")).all() == [("meanwhile",)]


def test_steward_refuses_to_start_on_a_newer_schema(office):
    with office.steward.write() as tx:
        tx.session.exec(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(SetupError, match=r"newer Steward.*9999"):
        office.restart()


@pytest.mark.databases("postgresql")
def test_a_role_that_may_not_add_btree_gist_is_told_what_to_ask_for(office, database_url, postgres):
    name = make_url(database_url).database
    postgres.execute("CREATE ROLE lodger LOGIN; GRANT CREATE ON SCHEMA public TO lodger", name)
    with pytest.raises(SetupError, match=r"permission denied.*administrator run `CREATE EXTENSION btree_gist`"):
        office.open({"STEWARD_DATABASE_URL": postgres.url(name, user="lodger")})
    postgres.execute("CREATE EXTENSION btree_gist", name)
    assert office.restart().runs() == []
