from bot.messaging.heartbeats import Ticks, Watch, vitals
from bot.playground.sample import ADMIN


def run_watches(office, watches, count, ticks=None):
    """Let each watch look `count` times, 15 seconds apart. Beat is alive only if `ticks` is given."""
    for _ in range(count):
        office.clock.advance(seconds=15)
        if ticks:
            ticks.record()
        for watch in watches:
            watch.look()
    office.work()


def test_admins_hear_once_that_beat_stopped_and_once_that_it_is_back(office):
    watches, ticks = [Watch(office.steward), Watch(office.steward)], Ticks(office.steward)
    run_watches(office, watches, 6, ticks)
    assert not office.posts(ADMIN)
    run_watches(office, watches, 8)
    run_watches(office, watches, 3, ticks)
    stopped, back = office.posts(ADMIN)
    assert "has stopped" in stopped.words
    assert "running again" in back.words


def test_neither_a_start_after_a_weekend_nor_a_jump_of_the_clock_raises_the_alarm(office):
    Ticks(office.steward).record()
    office.clock.advance(days=2)
    watch = Watch(office.steward)
    run_watches(office, [watch], 2)
    office.clock.advance(hours=2)
    run_watches(office, [watch], 1)
    assert not office.posts(ADMIN)


def test_a_beat_that_never_started_is_missed_too(office):
    run_watches(office, [Watch(office.steward)], 5)
    assert "has stopped" in office.posts(ADMIN).words


def test_beat_and_the_workers_are_told_apart_and_most_ticks_write_nothing(office):
    dead, leaving, ticks = Watch(office.steward), Watch(office.steward), Ticks(office.steward)
    dead.look()
    run_watches(office, [leaving], 4, ticks)
    office.clock.advance(seconds=5)
    ticks.record()
    with office.steward.read() as tx:
        assert vitals(tx).workers == 1
        assert vitals(tx).beat_age.total_seconds() == 5
        leaving.leave()
        assert vitals(tx).workers == 0
        assert vitals(tx).beat_is_alive is True
