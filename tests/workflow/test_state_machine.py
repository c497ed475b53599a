"""Clicks, edits, timeouts, levels, stops, undos and crashes in random order, checked against the test's own record."""

import copy
import random
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from itertools import combinations, pairwise

import pytest
from sqlmodel import select

from bot.playground.sample import ADMIN, APPROVER, COLLEAGUE, EMPLOYEE, LEAD, SECOND_APPROVER
from bot.workflow.runs import MOVES, UNDER_WAY
from models.bookings import Booking
from tests.workflow.steps import age_leases, crashing_after, state_history

REQUESTERS = [EMPLOYEE, COLLEAGUE, APPROVER]
PEOPLE = [*REQUESTERS, SECOND_APPROVER, LEAD]
APPROVERS = {APPROVER, SECOND_APPROVER, LEAD}
TIMEOUT = timedelta(hours=2)


class RandomWalk:
    def __init__(self, office, seed):
        self.office, self.random = office, random.Random(seed)
        self.seen = {}  # every card and receipt as it once stood, so that stale buttons are pressed too
        self.yes = defaultdict(set)  # who said yes to each run and version
        self.runs = {}  # as they stood after the last step
        self.asked_at = {}
        self.carried_out = {}  # and when
        self.level, self.ceiling, self.stopped, self.resumed_at = 2 + seed % 2, 4, False, office.clock()
        office.open(scenarios={"booking": {"level": f"L{self.level}"}})
        self.previews = {}  # the runs that each batch undo should take back
        self.may_be_undone = set()

    def step(self):
        moves = {self.ask: 7, self.approve: 7, self.edit: 2, self.reject: 1, self.undo: 1, self.wait: 2, self.crash: 3}
        moves |= {self.change_controls: 3, self.preview_batch: 2}
        self.random.choices(list(moves), list(moves.values()))[0]()
        self.check()
        for post in self.office.cards() + self.office.posts().having("run.undo"):
            self.seen.setdefault((post.ts, post.edits), copy.copy(post))

    def ask(self):
        room, hour = self.random.choice(["Fuji", "Etna", "Boardroom"]), self.random.choice(["1", "1:30", "2", "3"])
        day = self.random.choice(["June 3", "June 4", "June 5"])
        self.office.say(self.random.choice(REQUESTERS), f"book {room} {day} at {hour}pm")

    def approve(self):
        for who, card in self.pick_press("decision.approve"):
            self.say_yes(who, card)

    def say_yes(self, who, card):
        run_id, version = run_and_version(card)
        self.yes[run_id, version].add(who)
        if who == ADMIN:
            self.may_be_undone |= self.previews.get(run_id, set())
        for _ in range(self.random.choice([1, 1, 2])):
            self.office.approve(who, card)

    def edit(self):
        for who, card in self.pick_press("decision.edit"):
            if form := self.office.actions.press(who, card, "decision.edit"):
                run_id, version = run_and_version(card)
                for either in (version, version + 1):
                    self.yes[run_id, either].add(who)
                start = self.office.at(self.random.choice(["05:00", "13:00", "14:00"]), days=30)
                room = self.random.choice([{}, {}, {"resource_id": "boardroom"}, {"resource_id": "fuji"}])
                self.office.submit(form, start=start, end=start + timedelta(hours=1), **room)

    def reject(self):
        for who, card in self.pick_press("decision.reject"):
            self.office.reject(who, card)

    def undo(self):
        for who, receipt in self.pick_press("run.undo"):
            run_id = receipt.control("run.undo")[1]["value"]
            if who in {self.runs[run_id].requester, ADMIN} or (who in APPROVERS and self.is_boardroom(run_id)):
                self.may_be_undone.add(run_id)
            self.office.undo(who, receipt)

    def change_controls(self):
        """Change the level, the ceiling or the stop switch. Leave L0 and L1 at once: nothing is done there."""
        low = [self.set_level] * (self.level < 2) + [self.set_ceiling] * (self.ceiling < 2)
        self.random.choice(
            low or [self.set_level, self.set_level, self.set_ceiling, self.toggle_stop, self.toggle_stop]
        )()

    def set_level(self):
        who, level = self.random.choice([ADMIN] * 5 + [LEAD]), self.random.choice([0, 1, 2, 2, 2, 2, 3, 3, 4, 5])
        self.office.command(who, f"level booking L{level}")
        self.level = level if who == ADMIN else self.level

    def set_ceiling(self):
        self.ceiling = self.random.choice([1, 2, 2, 2, 3]) if self.ceiling > 2 else 5
        self.office.command(ADMIN, f"ceiling L{self.ceiling}")

    def toggle_stop(self):
        self.stopped = not self.stopped
        self.resumed_at = self.resumed_at if self.stopped else self.office.clock()
        self.office.command(ADMIN, "stop" if self.stopped else "resume")

    def preview_batch(self):
        recent = {run_id for run_id, at in self.carried_out.items() if at >= self.office.clock() - timedelta(hours=3)}
        undoable = {one for one in recent if self.runs[one].state == "SUCCEEDED" and not self.is_boardroom(one)}
        self.office.command(ADMIN, "undo booking 3h")
        if undoable:
            self.previews[self.office.runs()[-1].id] = undoable
            if self.random.random() < 0.5:  # or later, once more has been done
                self.crash(lambda: self.say_yes(ADMIN, self.office.cards(ADMIN)[-1]))

    def wait(self):
        self.office.advance(minutes=self.random.choice([1, 45, 125]))

    def crash(self, move=None):
        with self.office.paused():
            (move or self.random.choice([self.ask, self.approve, self.approve, self.undo, self.wait]))()
            if self.random.random() < 0.3:  # while that is still queued
                self.change_controls()
            with crashing_after(commits=self.random.randrange(10)):
                self.office.process.work()
            self.office.restart()
        age_leases(self.office)
        self.office.advance(seconds=21)

    def pick_press(self, button):
        """Yield a person and a recent post with that button, if there is one. It is mostly the post's own reader."""
        if posts := [post for post in self.seen.values() if button in post.action_ids][-4:]:
            post = self.random.choice(posts)
            reader = self.office.workspace.channel(post.channel).direct_with
            yield self.random.choice([reader or SECOND_APPROVER] * 9 + PEOPLE), post

    def is_boardroom(self, run_id):
        return booked_slot(self.runs[run_id])[0] == "boardroom"

    def check(self):
        self.runs = {run.id: run for run in self.office.runs()}
        runs = [run for run in self.runs.values() if run.id not in self.previews]
        for run in runs:
            self.asked_at.setdefault(run.id, run.created_at)
            if run.receipt and run.id not in self.carried_out:
                self.carried_out[run.id] = self.office.clock()
                self.check_authority(run)
            if run.state in ("UNDOING", "UNDONE"):
                assert run.id in self.may_be_undone
        with self.office.steward.read() as tx:
            active = tx.session.exec(select(Booking).where(Booking.status.in_(["confirmed", "held"]))).all()
        for one, other in combinations(active, 2):
            if one.resource_id == other.resource_id:
                assert min(one.end, other.end) <= max(one.start, other.start)
        effects = {"SUCCEEDED": "confirmed", "UNDOING": "confirmed", "AWAIT_APPROVAL": "held"}
        expected = Counter((effects[run.state], *booked_slot(run)) for run in runs if run.state in effects)
        assert Counter((row.status, row.resource_id, row.start.timestamp(), row.user_id) for row in active) == expected

    def check_authority(self, run):
        said_yes = self.yes[run.id, run.version]
        confirmed = any(run.requester in self.yes[run.id, version] for version in range(1, run.version + 1))
        level = min(2 if self.is_boardroom(run.id) else self.level, self.ceiling, 2 if self.stopped else 5)
        assert level >= 2
        if self.is_boardroom(run.id):
            assert confirmed
            assert said_yes & (APPROVERS - {run.requester})
        elif level == 2 and run.requester not in said_yes:
            assert not self.stopped
            assert self.office.clock() >= max(self.asked_at[run.id], self.resumed_at) + TIMEOUT

    def finish(self):
        self.office.advance(minutes=5, every=timedelta(seconds=30))
        self.check()
        for run in self.office.runs():
            path = state_history(self.office, run)
            assert all(after in MOVES[before] for before, after in pairwise(path))
            assert path.count("EXECUTING") <= 1
            assert run.state not in UNDER_WAY
        confirmed = [members for batch, members in self.previews.items() if self.runs[batch].state == "SUCCEEDED"]
        assert all(self.runs[run_id].state == "UNDONE" for members in confirmed for run_id in members)
        assert self.office.posts(ADMIN).words.count("is finished") == len(confirmed)
        markers = [str(post.metadata) for post in self.office.posts()]
        assert len(markers) == len(set(markers))


def run_and_version(card):
    run_id, _, version = card.control("decision.approve")[1]["value"].split(":")
    return run_id, int(version)


def booked_slot(run):
    arguments = run.proposal["arguments"]
    return arguments["resource_id"], datetime.fromisoformat(arguments["start"]).timestamp(), run.requester


@pytest.mark.parametrize("seed", range(4))
def test_no_effect_without_authority_none_twice_no_overlap_and_only_legal_moves(office, seed):
    walk = RandomWalk(office, seed)
    for _ in range(60):
        walk.step()
    walk.finish()
    assert walk.carried_out
