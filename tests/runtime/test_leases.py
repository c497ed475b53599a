from functools import partial

import pytest

from bot.runtime import leases
from bot.runtime.steward import LeaseLost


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


def test_a_release_that_is_rolled_back_still_frees_the_lease_at_the_end(office):
    def fail_while_letting_go():
        with leases.hold(office.steward, "work") as lease, office.steward.write(lease) as tx:
            leases.release(tx, lease)
            raise KeyError

    with pytest.raises(KeyError):
        fail_while_letting_go()
    with leases.hold(office.steward, "work") as successor:
        assert successor


def test_an_item_whose_wake_up_found_the_lease_taken_is_not_left_behind(office):
    steward, items, handled = office.steward, ["first"], []

    def wake_up():
        leases.process_under_lease(steward, "work", lambda _: items[:1], lambda _, lease, __: partial(handle, lease))

    def handle(lease):
        handled.append(items.pop(0))
        if handled == ["first"]:
            items.append("second")
            wake_up()
            assert handled == ["first"]
        with steward.write(lease) as tx:
            leases.release(tx, lease)

    wake_up()
    assert handled == ["first", "second"]
