"""Clicks, edits, timeouts, repeats and crashes in any order, judged by a record that the test keeps for itself."""

import copy
import random
from collections import Counter, defaultdict
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from itertools import combinations, pairwise

import pytest
from sqlalchemy import event
from sqlmodel import Session, select

from bot.playground.sample import APPROVER, COLLEAGUE, EMPLOYEE, LEAD, SECOND_APPROVER
from bot.workflow.runs import MOVES, UNDER_WAY
from models.bookings import Booking
from tests.workflow.story import path_of

REQUESTERS = [EMPLOYEE, COLLEAGUE, APPROVER]
PEOPLE = [*REQUESTERS, SECOND_APPROVER, LEAD]
APPROVERS = {APPROVER, SECOND_APPROVER, LEAD}
TIMEOUT = timedelta(hours=2)


class Crash(BaseException):
    """The process dies: nothing catches it, and nothing more is committed."""


class Walk:
    def __init__(self, office, seed):
        self.office, self.random = office, random.Random(seed)
        self.seen = {}  # every card and receipt as it once stood, so that stale buttons are pressed too
        self.yes = defaultdict(set)  # who said yes to each run and version
        self.asked_at = {}
        self.carried_out = set()

    def step(self):
        moves = {self.ask: 5, self.approve: 8, self.edit: 3, self.reject: 1, self.undo: 1, self.wait: 2, self.crash: 3}
        self.random.choices(list(moves), list(moves.values()))[0]()
        self.check()
        for post in self.office.cards() + self.office.posts().having("run.undo"):
            self.seen.setdefault((post.ts, post.edits), copy.copy(post))

    def ask(self):
        room, hour = self.random.choice(["Fuji", "Etna", "Boardroom"]), self.random.choice(["1", "1:30", "2", "3"])
        day = self.random.choice(["June 3", "June 4"])
        self.office.say(self.random.choice(REQUESTERS), f"book {room} {day} at {hour}pm")

    def approve(self):
        for who, card in self.someone_at("decision.approve"):
            run_id, version = shown(card)
            self.yes[run_id, version].add(who)
            for _ in range(self.random.choice([1, 1, 2])):
                self.office.approve(who, card)

    def edit(self):
        for who, card in self.someone_at("decision.edit"):
            if form := self.office.actions.press(who, card, "decision.edit"):
                run_id, version = shown(card)
                for either in (version, version + 1):
                    self.yes[run_id, either].add(who)
                start = self.office.at(self.random.choice(["05:00", "13:00", "14:00"]), days=30)
                room = self.random.choice([{}, {}, {"resource_id": "boardroom"}, {"resource_id": "fuji"}])
                self.office.submit(form, start=start, end=start + timedelta(hours=1), **room)

    def reject(self):
        for who, card in self.someone_at("decision.reject"):
            self.office.reject(who, card)

    def undo(self):
        for who, receipt in self.someone_at("run.undo"):
            self.office.undo(who, receipt)

    def wait(self):
        self.office.advance(minutes=self.random.choice([1, 45, 125]))

    def crash(self):
        with self.office.paused():
            self.random.choice([self.ask, self.approve, self.approve, self.undo, self.wait])()
            with dying_after(commits=self.random.randrange(10)):
                self.office.process.work()
            self.office.restart()
        self.office.advance(seconds=21)

    def someone_at(self, button):
        """At most one: a recent post with that button, and mostly someone who has a reason to press it."""
        if posts := [post for post in self.seen.values() if button in post.action_ids][-4:]:
            post = self.random.choice(posts)
            reader = self.office.workspace.channel(post.channel).direct_with
            yield self.random.choice([reader or SECOND_APPROVER] * 9 + PEOPLE), post

    def check(self):
        runs = self.office.runs()
        for run in runs:
            self.asked_at.setdefault(run.id, run.created_at)
            if run.receipt and run.id not in self.carried_out:
                self.carried_out.add(run.id)
                self.check_authority(run)
        with self.office.steward.read() as tx:
            active = tx.session.exec(select(Booking).where(Booking.status.in_(["confirmed", "held"]))).all()
        for one, other in combinations(active, 2):
            assert one.resource_id != other.resource_id or one.end <= other.start or other.end <= one.start
        effects = {"SUCCEEDED": "confirmed", "UNDOING": "confirmed", "AWAIT_APPROVAL": "held"}
        expected = Counter((effects[run.state], *slot_of(run)) for run in runs if run.state in effects)
        assert Counter((row.status, row.resource_id, row.start.timestamp(), row.user_id) for row in active) == expected

    def check_authority(self, run):
        said_yes = self.yes[run.id, run.version]
        confirmed = any(run.requester in self.yes[run.id, version] for version in range(1, run.version + 1))
        if slot_of(run)[0] == "boardroom":
            assert confirmed
            assert said_yes & (APPROVERS - {run.requester})
        elif run.decided_how == "timeout":
            assert self.office.clock() >= self.asked_at[run.id] + TIMEOUT
        else:
            assert run.requester in said_yes

    def finish(self):
        self.office.advance(minutes=5, every=timedelta(seconds=30))
        self.check()
        for run in self.office.runs():
            path = path_of(self.office, run)
            assert all(after in MOVES[before] for before, after in pairwise(path))
            assert path.count("EXECUTING") <= 1
            assert run.state not in UNDER_WAY
        markers = [str(post.metadata) for post in self.office.posts()]
        assert len(markers) == len(set(markers))


def shown(card):
    run_id, _, version = card.control("decision.approve")[1]["value"].split(":")
    return run_id, int(version)


def slot_of(run):
    arguments = run.proposal["arguments"]
    return arguments["resource_id"], datetime.fromisoformat(arguments["start"]).timestamp(), run.requester


@contextmanager
def dying_after(commits):
    left = iter(range(commits))

    def commit(_):
        if next(left, None) is None:
            raise Crash

    event.listen(Session, "before_commit", commit)
    try:
        with suppress(Crash):
            yield
    finally:
        event.remove(Session, "before_commit", commit)


@pytest.mark.parametrize("seed", range(4))
def test_no_effect_without_authority_none_twice_no_overlap_and_only_legal_moves(office, seed):
    walk = Walk(office, seed)
    for _ in range(70):
        walk.step()
    walk.finish()
    assert walk.carried_out
