import pytest

from bot.playground.sample import EMPLOYEE
from bot.runtime import people
from bot.skills.booking.domain.plans import NewBooking
from bot.skills.booking.tools.availability import GetAvailability, ResourceAndTime
from bot.skills.booking.tools.create import CreateBooking
from bot.workflow.context import TransactionContext
from tests.statements import statements_run


@pytest.fixture
def slot(office, rooms):
    """A free hour in Fuji, under rules that look at the bookings around it."""
    rooms.book(start="09:00")
    office.open(booking={"buffer": "15m", "hours": "8:00-18:00"})
    return {"resource_id": "fuji", "start": office.at("14:00"), "end": office.at("15:00")}


def count_statements(office, action):
    with office.steward.write() as tx:
        context = TransactionContext(tx, people.actor(tx, EMPLOYEE))
        with statements_run() as statements:
            action(context)
            tx.session.flush()
    return len(statements)


def test_availability_reads_the_resource_and_then_its_bookings_with_its_closures(office, slot):
    assert count_statements(office, lambda context: GetAvailability().read(context, ResourceAndTime(**slot))) == 2


@pytest.mark.parametrize("step", ["hold", "commit"])
@pytest.mark.parametrize("repeat", [None, "FREQ=WEEKLY;COUNT=20"])
def test_each_step_of_a_booking_takes_at_most_three_statements(office, rooms, slot, step, repeat):
    tool, wanted = CreateBooking(), NewBooking(**slot, title="Planning", repeat=repeat)
    assert count_statements(office, lambda context: tool.propose(context, wanted)) <= 3
    proposal = rooms.with_context(lambda context: tool.propose(context, wanted))
    assert count_statements(office, lambda context: getattr(tool, step)(context, proposal)) <= 3
