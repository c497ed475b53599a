from bot.contract import actors
from bot.playground.sample import EMPLOYEE
from bot.runtime import people
from bot.skills.booking.views import exports
from bot.workflow.context import TransactionContext
from models.bookings import Resource
from tests.statements import statements_run


def listed(rooms):
    return {
        row["id"]: (row["name"], row["retired"]) for row in rooms.with_context(lambda c: list(exports.resource_rows(c)))
    }


def test_config_wins_over_an_import_and_retires_only_its_own(office, rooms):
    rooms.book()
    with office.steward.write() as tx:
        tx.session.add_all([Resource(id="k2", name="Imported"), Resource(id="zug", name="Zugspitze")])
    office.open(resources=[{"id": "k2", "name": "K2"}, {"id": "etna", "kind": "Room"}])
    assert listed(rooms) == {
        "boardroom": ("Boardroom", True),
        "etna": ("etna", False),
        "fuji": ("Fuji", True),
        "k2": ("K2", False),
        "zug": ("Zugspitze", False),
    }
    assert len(rooms.active()) == 1
    office.say(EMPLOYEE, "a room", rooms.step(start="16:00"))
    assert len(office.runs()) == 1
    office.open(resources=[{"id": "fuji", "name": "Fuji"}])
    assert listed(rooms)["fuji"] == ("Fuji", False)


def test_an_unchanged_config_writes_nothing(office):
    with office.steward.write() as tx, statements_run() as statements:
        office.steward.registry.skills["booking"].prepare(TransactionContext(tx, people.actor(tx, actors.STEWARD)))
    assert {sql.split()[0] for sql, _ in statements} == {"SELECT"}
