from bot.messaging.heartbeats import Ticks, Watch, vitals
from bot.playground.sample import ADMIN


def looks(office, watches, count, ticks=None):
    for _ in range(count):
        office.clock.advance(seconds=15)
        if ticks:
            ticks.record()
        for watch in watches:
            watch.look()
    office.work()


def test_admins_hear_once_that_beat_stopped_and_once_that_it_is_back(office):
    watches, ticks = [Watch(office.steward), Watch(office.steward)], Ticks(office.steward)
    looks(office, watches, 6, ticks)
    assert not office.posts(ADMIN)
    looks(office, watches, 8)
    looks(office, watches, 3, ticks)
    stopped, back = office.posts(ADMIN)
    assert ("has stopped" in stopped.words, "running again" in back.words) == (True, True)


def test_neither_a_start_after_a_weekend_nor_a_jump_of_the_clock_raises_the_alarm(office):
    Ticks(office.steward).record()
    office.clock.advance(days=2)
    watch = Watch(office.steward)
    looks(office, [watch], 2)
    office.clock.advance(hours=2)
    looks(office, [watch], 1)
    assert not office.posts(ADMIN)


def test_a_beat_that_never_started_is_missed_too(office):
    looks(office, [Watch(office.steward)], 5)
    assert "has stopped" in office.posts(ADMIN).words


def test_beat_and_the_workers_are_told_apart_and_most_ticks_write_nothing(office):
    dead, left, ticks = Watch(office.steward), Watch(office.steward), Ticks(office.steward)
    dead.look()
    looks(office, [left], 4, ticks)
    office.clock.advance(seconds=5)
    ticks.record()
    with office.steward.read() as tx:
        assert (vitals(tx).workers, vitals(tx).beat_age.total_seconds()) == (1, 5)
        left.leave()
        assert (vitals(tx).workers, vitals(tx).beat_is_alive) == (0, True)
