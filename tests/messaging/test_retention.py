from bot.messaging import inbox, retention
from bot.messaging.outbox import Address
from bot.playground.sample import APPROVER, EMPLOYEE
from bot.testing.model import text, use
from tests.messaging.steps import say_everywhere, tables_containing


def test_all_copies_of_old_text_go_in_batches_while_runs_costs_and_keys_stay(office, monkeypatch):
    monkeypatch.setattr(retention, "BATCH", 3)
    office.press(APPROVER, say_everywhere(office, EMPLOYEE, "zebra"), "ticket.resolve")
    office.confirm(office.ask(EMPLOYEE, "book Fuji tomorrow at 10"))
    with office.steward.write() as tx:
        inbox.receive(tx, "once", EMPLOYEE, Address(EMPLOYEE), text="help")
    office.advance(days=89)
    assert tables_containing(office, "zebra") >= {"inbox", "messages", "outbox", "tickets", "ticket_replies"}
    assert "notes" in tables_containing(office, "Fuji")
    office.advance(days=2)
    assert tables_containing(office, "zebra")
    for _ in range(4):
        office.sweep()
    assert tables_containing(office, "zebra") == set()
    assert "notes" not in tables_containing(office, "Fuji")
    assert tables_containing(office, EMPLOYEE) >= {"audit_log", "workflow_runs", "model_calls"}
    with office.steward.write() as tx:
        assert inbox.receive(tx, "once", EMPLOYEE, Address(EMPLOYEE), text="help") is None


def test_an_open_ticket_keeps_its_text(office):
    say_everywhere(office, EMPLOYEE, "zebra")
    office.advance(days=91)
    assert tables_containing(office, "zebra") == {"tickets", "ticket_replies"}


def test_a_conversation_goes_on_without_its_start_even_where_the_cut_falls_inside_a_request(office):
    def an_hour_later(_request):
        office.clock.advance(hours=1)
        return text("I pondered.")

    office.say(EMPLOYEE, "ponder zebra", use("list_todos"), an_hour_later)
    office.say(EMPLOYEE, "ponder yak", use("list_todos"), text("I pondered."))
    office.advance(days=90, minutes=-30)
    assert "OK" in office.say(EMPLOYEE, "and now?").words
    asked = str(office.model.requests[-1]["messages"])
    assert office.model.refusals == []
    assert "zebra" not in asked
    assert "yak" in asked
