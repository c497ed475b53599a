import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import count
from threading import Event

import pytest
from sqlmodel import func, select

from models.controls import Control
from models.inbox import Note
from tests.models import busy_office


@contextmanager
def during_writes(office):
    """Keep writing until the block ends. Each write changes two tables, which agree in any consistent copy."""
    steward, began, done = office.steward, Event(), Event()

    def keep_writing():
        for number in count(1):
            with steward.write() as tx:
                tx.session.merge(Control(name="tally", errors_in_a_row=number))
                tx.session.add(Note(conversation_id="tally", text="one more", at=tx.now))
            began.set()
            if done.wait(0.002):
                return

    with ThreadPoolExecutor() as pool:
        writer = pool.submit(keep_writing)
        try:
            assert began.wait(60)
            yield
        finally:
            done.set()
        writer.result()


def test_a_backup_taken_during_writes_restores_whole(office, cli, backend, request):
    posts, file = busy_office.begin(office), office.folder / "it's a backup"
    if backend == "sqlite":
        with during_writes(office):
            assert cli("backup", file).exit_code == 0
        restored = f"sqlite:///{file.rename(office.folder / 'restored.db')}"
    else:
        postgres, source = request.getfixturevalue("postgres"), office.env["STEWARD_DATABASE_URL"]
        with during_writes(office):
            subprocess.run([postgres.programs / "pg_dump", "--format=custom", f"--file={file}", source], check=True)
        restored = postgres.create_database()
        options = ["--single-transaction", "--no-owner", "--no-comments", f"--dbname={restored}"]
        subprocess.run([postgres.programs / "pg_restore", *options, file], check=True)

    busy_office.finish(office.configure({"STEWARD_DATABASE_URL": restored}), posts)
    with office.steward.read() as tx:
        notes = tx.session.exec(select(func.count()).where(Note.conversation_id == "tally")).one()
        assert notes > 0
        assert notes == tx.session.get(Control, "tally").errors_in_a_row


@pytest.mark.databases("sqlite")
def test_a_backup_is_private_replaces_nothing_and_does_not_migrate(office, cli):
    with closing(sqlite3.connect("steward.db")) as database:
        database.executescript("UPDATE alembic_version SET version_num = '9999'")
    assert cli("backup", "copy.db").exit_code == 0
    assert (office.folder / "copy.db").stat().st_mode & 0o777 == 0o600
    assert "replaces nothing" in cli("backup", "steward.db").output
    assert "cannot be written (No such file" in cli("backup", "nowhere/copy.db").output


@pytest.mark.databases("sqlite")
def test_a_backup_that_fails_leaves_no_file(office, cli):
    database = office.folder / "steward.db"
    database.write_bytes(database.read_bytes()[:20_000])
    assert "was not copied" in cli("backup", "copy.db").output
    database.unlink()
    assert "there is no database at" in cli("backup", "copy.db").output
    assert list(office.folder.glob("*copy.db*")) == []


@pytest.mark.databases("postgresql")
def test_postgresql_is_left_to_pg_dump(cli):
    assert "back it up with pg_dump" in cli("backup", "copy.db").output
