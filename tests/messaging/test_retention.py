import copy

import pytest
from click.testing import CliRunner
from sqlalchemy import select

from bot.cli.main import main
from bot.messaging import inbox, retention
from bot.messaging.outbox import Address
from bot.playground.sample import APPROVER, COLLEAGUE, EMPLOYEE, GENERAL, HELP
from bot.testing.model import text, use
from bot.workflow import erasure
from models.migrations import all_tables


def holding(office, words):
    """The tables in which these words stand."""
    with office.steward.read() as tx:
        tables = all_tables().tables.items()
        present = [(name, table) for name, table in tables if _exists(tx, name)]
        return {name for name, table in present if words in str(tx.session.connection().execute(select(table)).all())}


def _exists(tx, name):
    connection = tx.session.connection()
    return connection.dialect.has_table(connection, name)


def talk(office, user, mark):
    """Leaves the mark wherever what is said gets stored. Gives the staff's copy of the ticket."""
    office.say(user, f"ponder {mark}", use("list_todos"), text(f"I pondered {mark}"))
    office.say(user, f"@Steward muse on {mark}", text(f"I mused on {mark}"), channel=GENERAL)
    office.say(user, f"complete to-do {mark}")
    stub = office.say(user, f"talk to a human about {mark}")[0]
    office.say(user, f"more on {mark}", thread=stub.ts)
    return office.posts(HELP).having("ticket.resolve")[-1]


def erase(office, *words):
    return CliRunner().invoke(main, ["erase", *words], env=office.env, catch_exceptions=False)


def test_all_copies_of_old_text_go_in_batches_while_runs_costs_and_keys_stay(office, monkeypatch):
    monkeypatch.setattr(retention, "BATCH", 3)
    office.press(APPROVER, talk(office, EMPLOYEE, "zebra"), "ticket.resolve")
    office.confirm(office.ask(EMPLOYEE, "book Fuji tomorrow at 10"))
    with office.steward.write() as tx:
        inbox.receive(tx, "once", EMPLOYEE, Address(EMPLOYEE), text="help")
    office.advance(days=89)
    assert holding(office, "zebra") >= {"inbox", "messages", "outbox", "tickets", "ticket_replies"}
    assert "notes" in holding(office, "Fuji")
    office.advance(days=2)
    assert holding(office, "zebra")
    for _ in range(4):
        office.sweep()
    assert (holding(office, "zebra"), "notes" in holding(office, "Fuji")) == (set(), False)
    assert holding(office, EMPLOYEE) >= {"audit_log", "workflow_runs", "model_calls"}
    with office.steward.write() as tx:
        assert inbox.receive(tx, "once", EMPLOYEE, Address(EMPLOYEE), text="help") is None


def test_an_open_ticket_keeps_its_text(office):
    talk(office, EMPLOYEE, "zebra")
    office.advance(days=91)
    assert holding(office, "zebra") == {"tickets", "ticket_replies"}


def test_a_conversation_goes_on_without_its_start_even_where_the_cut_falls_inside_a_request(office):
    def an_hour_later(_request):
        office.clock.advance(hours=1)
        return text("I pondered.")

    office.say(EMPLOYEE, "ponder zebra", use("list_todos"), an_hour_later)
    office.say(EMPLOYEE, "ponder yak", use("list_todos"), text("I pondered."))
    office.advance(days=90, minutes=-30)
    assert "OK" in office.say(EMPLOYEE, "and now?").words
    asked = str(office.model.requests[-1]["messages"])
    assert (office.model.refusals, "zebra" in asked, "yak" in asked) == ([], False, True)


def test_erasing_takes_one_persons_words_from_every_table_and_the_file_and_nobody_elses(office, backend, monkeypatch):
    monkeypatch.chdir(office.folder)
    talk(office, COLLEAGUE, "yak")
    office.say(COLLEAGUE, "to-do: brush the yak")
    talk(office, EMPLOYEE, "zebra")
    receipt = copy.copy(office.say(EMPLOYEE, "to-do: feed the zebra")[0])
    office.ask(EMPLOYEE, "delete to-do feed the zebra")
    others = holding(office, "yak")
    assert holding(office, "zebra") >= {"todos", "workflow_runs", "notes", "outbox", "ticket_replies"}

    result = erase(office, EMPLOYEE)
    assert (result.exit_code, "1  to-dos" in result.output, "Kept: the audit" in result.output) == (0, True, True)
    office.sweep()
    assert (holding(office, "zebra"), holding(office, "yak")) == (set(), others)
    assert "audit_log" in holding(office, "'erased'")
    if backend == "sqlite":
        files = b"".join(file.read_bytes() for file in office.folder.glob("steward.db*"))
        assert (b"zebra" in files, b"yak" in files) == (False, True)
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
    assert holding(office, "zebra") == set()
    assert "OK" in office.say(EMPLOYEE, "ponder again").words


@pytest.mark.databases("sqlite")
def test_erase_wants_a_member_id_and_says_when_it_found_nothing(office, monkeypatch):
    monkeypatch.chdir(office.configure().folder)
    assert "member ID" in erase(office, "emma").output
    assert "Nothing of U0NOBODY" in erase(office, "U0NOBODY", "--yes").output
