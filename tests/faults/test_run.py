from dataclasses import replace

import pytest

from tests.faults import patches
from tests.faults.injector import CRASHES, FaultInjector
from tests.faults.run import FaultRun

pytestmark = pytest.mark.slow

SHORT = FaultRun(
    seed=1,
    requests=4 * len(CRASHES),
    requests_per_crash=4,
    timeout_seconds=8,
    sweep_seconds=1,
    patches=(patches.short_leases,),
)


def test_through_every_kind_of_crash_nothing_is_lost_doubled_unauthorised_stuck_or_unwanted(tmp_path):
    report = SHORT.run(tmp_path)
    assert not any(report.findings.values()), str(report)
    done = {
        "bookings",
        "bookings in linked rooms",
        "credits",
        "clicks",
        "messages sent again",
        "ambushes in mid-payment",
        "Stripe: keys forgotten",
        "notices to customers",
    }
    crashed = {"kills of worker", "kills of beat", "kills of serve", "Redis emptied", "PostgreSQL crashes"}
    assert done | crashed <= report.counts.keys(), str(report)


def test_the_run_catches_safeguards_that_are_taken_out(tmp_path):
    unguarded = (*SHORT.patches, patches.no_look_before_repeat, patches.no_vote_check)
    in_mid_payment = (FaultInjector.kill_both_workers_in_mid_payment,)
    run = replace(SHORT, requests=12, requests_per_crash=12, crashes=in_mid_payment, patches=unguarded)
    report = run.run(tmp_path)
    assert any("2 effects" in finding for finding in report.findings["effects doubled"]), str(report)
    assert report.findings["effects with no authority"], str(report)


def test_the_run_catches_a_timeout_that_ignores_a_second_thought(tmp_path):
    mild = (FaultInjector.empty_redis,)
    report = replace(SHORT, crashes=mild, patches=(patches.no_silence_check,)).run(tmp_path)
    assert report.findings["effects against the last word"], str(report)
