from dataclasses import replace

from tests.faults import patches
from tests.faults.havoc import STRIKES, Havoc
from tests.faults.run import FaultRun

SHORT = FaultRun(
    seed=1,
    requests=4 * len(STRIKES),
    requests_to_a_strike=4,
    timeout_seconds=8,
    sweep_seconds=1,
    patches=(patches.short_leases,),
)


def test_through_every_kind_of_strike_nothing_is_lost_doubled_unauthorised_or_stuck(tmp_path):
    report = SHORT.carry_out(tmp_path)
    assert not any(report.findings.values()), str(report)
    done = {"bookings", "credits", "clicks", "messages sent again", "ambushes in mid-payment"}
    struck = {"kills of worker", "kills of beat", "kills of serve", "Redis emptied", "PostgreSQL crashes"}
    assert done | struck <= report.tally.keys(), str(report)


def test_the_run_catches_guards_that_are_taken_out(tmp_path):
    unguarded = (*SHORT.patches, patches.no_idempotency_key, patches.no_vote_check)
    ambush = (Havoc.kill_both_workers_in_mid_payment,)
    run = replace(SHORT, requests=12, requests_to_a_strike=12, strikes=ambush, patches=unguarded)
    report = run.carry_out(tmp_path)
    assert any("2 effects" in finding for finding in report.findings["effects doubled"]), str(report)
    assert report.findings["effects with no authority"], str(report)
