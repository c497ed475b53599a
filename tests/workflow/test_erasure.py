import copy

import pytest
from click.testing import CliRunner

from bot.cli.main import main
from bot.playground.sample import COLLEAGUE, EMPLOYEE
from bot.testing.model import text
from bot.workflow import erasure
from tests.messaging.steps import say_everywhere, tables_containing


def erase(office, *words):
    return CliRunner().invoke(main, ["erase", *words], env=office.env, catch_exceptions=False)


def test_erasing_takes_one_persons_words_from_every_table_and_the_file_and_nobody_elses(office, backend, monkeypatch):
    monkeypatch.chdir(office.folder)
    say_everywhere(office, COLLEAGUE, "yak")
    office.say(COLLEAGUE, "to-do: brush the yak")
    say_everywhere(office, EMPLOYEE, "zebra")
    receipt = copy.copy(office.say(EMPLOYEE, "to-do: feed the zebra")[0])
    office.ask(EMPLOYEE, "delete to-do feed the zebra")
    others = tables_containing(office, "yak")
    assert tables_containing(office, "zebra") >= {"todos", "workflow_runs", "notes", "outbox", "ticket_replies"}

    result = erase(office, EMPLOYEE)
    assert result.exit_code == 0
    assert "1  to-dos" in result.output
    assert "Kept: the audit" in result.output
    office.sweep()
    assert tables_containing(office, "zebra") == set()
    assert tables_containing(office, "yak") == others
    assert "audit_log" in tables_containing(office, "'erased'")
    if backend == "sqlite":
        files = b"".join(file.read_bytes() for file in office.folder.glob("steward.db*"))
        assert b"zebra" not in files
        assert b"yak" in files
    assert not office.cards(EMPLOYEE)
    assert "cannot be undone" in office.undo(EMPLOYEE, receipt).words
    assert "OK" in office.say(EMPLOYEE, "ponder again").words


def test_a_worker_that_is_answering_stores_nothing_after_the_erasure(office):
    def meanwhile(_request):
        with office.steward.write() as tx:
            erasure.erase(tx, EMPLOYEE, "test")
        return text("About the zebra…")

    assert not office.say(EMPLOYEE, "ponder zebra", meanwhile)
    office.advance(minutes=1)
    assert tables_containing(office, "zebra") == set()
    assert "OK" in office.say(EMPLOYEE, "ponder again").words


@pytest.mark.databases("sqlite")
def test_erase_wants_a_member_id_and_says_when_it_found_nothing(office, monkeypatch):
    monkeypatch.chdir(office.configure().folder)
    assert "member ID" in erase(office, "emma").output
    assert "Nothing of U0NOBODY" in erase(office, "U0NOBODY", "--yes").output
