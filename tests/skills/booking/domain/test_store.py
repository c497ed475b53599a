import random
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import insert
from sqlalchemy.exc import IntegrityError

from bot.contract import actors
from bot.runtime import people
from bot.skills.booking.domain import store
from bot.skills.booking.domain.slots import Slot
from bot.workflow.context import TransactionContext
from models.bookings import Booking, Resource

ORIGIN = datetime(2030, 2, 1, tzinfo=UTC)


def hours(start, end):
    return Slot(ORIGIN + timedelta(hours=start), ORIGIN + timedelta(hours=end))


def booking(slot, status="confirmed", resource_id="fuji"):
    return Booking(resource_id=resource_id, user_id="U1", start=slot.start, end=slot.end, title="T", status=status)


def context_of(tx):
    return TransactionContext(tx, people.actor(tx, actors.STEWARD))


def test_the_schema_and_the_probes_agree_with_comparing_every_pair(office):
    chance, active = random.Random(1), {}
    with office.steward.write() as tx:
        session, fuji = tx.session, tx.session.get_one(Resource, "fuji")
        for _ in range(250):
            start = chance.randrange(150)
            slot, status = hours(start, start + chance.randint(1, 6)), chance.choice(["held", "confirmed", "cancelled"])
            in_the_way = sorted(
                (id for id, other in active.items() if other.overlaps(slot)), key=lambda id: active[id].start
            )
            assert [one.id for one in store.taken(context_of(tx), fuji, slot)] == in_the_way
            assert (fuji.id in store.free_resource_ids(context_of(tx), slot)) == (not in_the_way)

            moves = active and chance.random() < 0.4
            row = session.get_one(Booking, chance.choice(list(active))) if moves else booking(slot)
            row_id, stored = row.id, True
            try:
                with session.begin_nested():
                    session.add(row.sqlmodel_update({"start": slot.start, "end": slot.end, "status": status}))
            except IntegrityError:
                stored = False
            assert stored == (status == "cancelled" or not set(in_the_way) - {row_id})
            if stored:
                active.pop(row_id, None)
                active |= {} if status == "cancelled" else {row_id: slot}
    assert len(active) > 10


@pytest.mark.parametrize("end", [1, 0])
def test_the_schema_refuses_a_booking_that_does_not_end_after_its_start(office, end):
    with pytest.raises(IntegrityError, match="ends_after_start"), office.steward.write() as tx:
        tx.session.add(booking(hours(1, end)))


def test_the_schema_refuses_to_revive_a_booking_whose_slot_is_taken(office):
    with office.steward.write() as tx:
        tx.session.add_all([old := booking(hours(1, 3), "cancelled"), booking(hours(2, 4))])
        tx.session.add(booking(hours(2, 4), resource_id="etna"))
    with pytest.raises(IntegrityError, match="never_overlap"), office.steward.write() as tx:
        tx.session.get_one(Booking, old.id).status = "held"


@pytest.mark.databases("sqlite")
def test_looking_and_booking_take_no_more_steps_among_many_bookings(office):
    def steps_with(stored, new):
        steps = []
        with office.steward.write() as tx:
            tx.session.exec(insert(Booking), params=[booking(hours(2 * n, 2 * n + 1)).model_dump() for n in stored])
            sqlite = tx.session.connection().connection.driver_connection
            sqlite.set_progress_handler(lambda: steps.append(1), 1)
            store.free_resource_ids(context_of(tx), new)
            store.taken(context_of(tx), tx.session.get_one(Resource, "fuji"), hours(0, 5))
            tx.session.add(booking(new))
            tx.session.flush()
            sqlite.set_progress_handler(None, 1)
        return len(steps)

    few = steps_with(range(-10, 10), hours(7, 8))
    assert steps_with([*range(-500, -10), *range(10, 500)], hours(9, 10)) <= few * 1.1
