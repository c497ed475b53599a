from bot.playground.sample import EMPLOYEE
from models.bookings import Resource
from tests.statements import statements_run


def test_no_message_reads_all_resources_again(office):
    office.say(EMPLOYEE, "is Fuji free tomorrow 2-3pm")
    with statements_run() as statements:
        for text in (
            "book Etna tomorrow 2-3pm",
            "a room for 4 tomorrow at 10",
            "to-do: close the window",
            "How are you?",
        ):
            office.say(EMPLOYEE, text)
    assert [sql for sql, _ in statements if "ORDER BY resources.capacity" in sql] == []


def test_a_resource_that_another_process_adds_or_changes_is_known_at_once(office):
    office.say(EMPLOYEE, "is Fuji free tomorrow 2-3pm")
    with office.steward.write() as tx:
        tx.session.add(Resource(id="alder", name="Alder"))
    assert "Alder" in office.ask(EMPLOYEE, "book Alder tomorrow 2-3pm").words
    with office.steward.write() as tx:
        tx.session.get_one(Resource, "fuji").aliases = ["the big one"]
    assert "Fuji" in office.ask(EMPLOYEE, "book the big one tomorrow 4-5pm").words
