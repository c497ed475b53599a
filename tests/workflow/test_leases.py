import pytest

from bot.workflow import leases
from bot.workflow.steward import LeaseLost


def test_a_lease_has_one_holder_until_it_is_let_go(office):
    with leases.hold(office.steward, "work") as first, leases.hold(office.steward, "work") as second:
        assert (bool(first), second) == (True, None)
    with leases.hold(office.steward, "work") as third:
        assert third


def test_a_holder_that_fell_silent_is_replaced_and_can_write_no_more(office):
    steward = office.steward
    with leases.hold(steward, "work") as silent:
        office.clock.advance(seconds=21)
        with leases.hold(steward, "work") as successor:
            assert successor
            with pytest.raises(LeaseLost), steward.write(silent):
                pass
