"""Works through one channel's part of the outbox."""

import hashlib
import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from slack_sdk import WebClient
from sqlalchemy import bindparam
from sqlmodel import col, func, select, update

from bot.contract import actors
from bot.messaging.outbox import Kind
from bot.runtime import leases
from bot.runtime.delays import backoff
from bot.runtime.steward import Lease, LeaseLost, Steward, Transaction
from bot.slack import home
from bot.slack.client import BAD_INSTALLATION, CALL_FAILED, Json, SlackFailure
from bot.slack.delivery import posting, readers
from bot.slack.render import blocks
from bot.workflow.views import posts
from models.db.database import DatabaseDown
from models.inbox import InboxItem
from models.outbox import Post

RETRY_AFTER_SECONDS = (2, 4, 8, 16, 32, 60)
TRIES = 3  # for a post that Steward itself fails on, and for taking off the working mark
QUEUED = select(func.min(Post.id)).where(Post.channel == bindparam("channel"), col(Post.due_at).is_not(None))
FIRSTS = QUEUED.group_by(col(Post.background), col(Post.ts).is_(None), col(Post.kind) == Kind.WORKING)
HEADS = select(Post).where(col(Post.id).in_(FIRSTS)).order_by(col(Post.background), col(Post.id))
CHANGE = update(Post).where(col(Post.id) == bindparam("post"))

log = logging.getLogger(__name__)


def deliver(steward: Steward, client: WebClient, channel: str) -> None:
    """Send the channel's due posts and updates. This is safe to call at any time, from any number of workers."""

    def begin(tx: Transaction, lease: Lease, post: Post) -> leases.Work:
        # Stored before the call, since Slack may change and the worker not live to hear of it.
        tx.execute(CHANGE, post=post.id, tried_at=post.tried_at or tx.now, digest=None)
        return Attempt(steward, client, lease, post).make

    leases.process_under_lease(steward, f"channel:{channel}", lambda tx: _next_post(tx, channel), begin)
    if actors.is_person(channel):
        home.keep_up(steward, client, channel)


def _next_post(tx: Transaction, channel: str) -> Post | None:
    """Return the next post to send.

    New posts, updates and working marks each have a live queue and a background queue. A post that must wait holds up
    its own queue, and a new live post also holds up the background ones.
    """
    live_post_waits = False
    for head in tx.session.exec(HEADS, params={"channel": channel}).all():
        if head.due_at and head.due_at <= tx.now and not (head.background and live_post_waits):
            return head
        live_post_waits |= not (head.background or head.ts or head.kind == Kind.WORKING)
    return None


@dataclass(frozen=True)
class Attempt:
    """One try at one post. It leaves the post sent, given up or due again."""

    steward: Steward
    client: WebClient
    lease: Lease
    post: Post  # as it stood when the try began

    def make(self) -> None:
        try:
            if self.post.kind == Kind.WORKING:
                self._mark()
            elif not self._check_earlier_try():
                self._send()
        except (LeaseLost, DatabaseDown):
            raise
        except Exception:
            log.exception("could not prepare post %s", self.post.id)
            self._fail(SlackFailure("could_not_be_drawn"), give_up=self.post.attempts + 1 >= TRIES)

    def _check_earlier_try(self) -> bool:
        """Look for an earlier try on Slack. Return True if it was found or the search failed, which ends this try."""
        if self.post.ts or not self.post.tried_at:
            return False
        try:
            found = posting.look_for(self.client, self.post, self.post.tried_at)
        except CALL_FAILED as error:
            self._fail(SlackFailure.of(error))
            return True
        if found:
            with self._last_write() as (tx, row):  # it stays due, as it may show an older revision
                row.slack_channel, row.ts, row.sent_at, row.attempts = *found, tx.now, 0
        return found is not None

    def _send(self) -> None:
        readers.learn_audience(self.steward, self.post)
        with self.steward.read() as tx:
            notice, drawn_at = posts.draw(tx, self.post), tx.now
            message = blocks.message(readers.reader_of(tx, self.post), notice) if notice else None
        posted = None
        if message and _digest(message) != self.post.digest:
            if self._waits_for_turn():
                return
            try:
                posted = posting.show(self.client, self.post, message)
            except CALL_FAILED as error:
                failure = SlackFailure.of(error)
                self._fail(failure, give_up=failure.is_final, untried=not failure.unclear)
                return
        with self._last_write(untried=not posted, is_scoped=self.post.kind not in posts.WITH_DEADLINES) as (tx, row):
            if message and posted:
                row.slack_channel, row.ts = posted
                row.sent_at, row.digest = row.sent_at or tx.now, _digest(message)
            if self._settle(row) and message:
                posts.delivered(tx, row, drawn_at)

    def _waits_for_turn(self) -> bool:
        if not self.post.background:
            return False
        with self.steward.write(self.lease) as tx:
            row = tx.session.get_one(Post, self.post.id)
            if later := row.background and posting.take_turn(tx, row):
                row.due_at = later
                self._mark_untried(row)
                leases.release(tx, self.lease)
        return bool(later)

    def _mark(self) -> None:
        with self.steward.read() as tx:
            item = tx.session.get(InboxItem, int((self.post.about or "").removeprefix("inbox:")))
        working = item is not None and item.due_at is not None
        must_call = bool(self.post.content and (working or self.post.tried_at))
        try:
            if must_call:
                posting.mark_working(self.client, self.post, working)
        except CALL_FAILED as error:
            failure = SlackFailure.of(error)
            if not (working or failure.is_final) and self.post.attempts + 1 < TRIES:
                self._fail(failure)
                return
        with self._last_write(untried=not must_call, is_scoped=True) as (_, row):
            self._settle(row)

    def _settle(self, row: Post) -> bool:
        """Mark the post as up to date and return True, unless it was redrawn meanwhile."""
        row.attempts = 0
        if row.revision == self.post.revision:
            row.due_at = None
        return row.due_at is None

    def _fail(self, failure: SlackFailure, *, give_up: bool = False, untried: bool = False) -> None:
        level = logging.ERROR if give_up or failure.code in BAD_INSTALLATION else logging.WARNING
        log.log(level, "post %s to %s failed: %s", self.post.id, self.post.channel, failure.code)
        with self._last_write(untried=untried) as (tx, row):
            row.attempts += 1
            if give_up:
                _give_up(tx, row, failure.code)
            else:
                row.due_at = tx.now + (failure.retry_after or backoff(row.attempts, RETRY_AFTER_SECONDS))

    def _mark_untried(self, row: Post) -> None:
        """Take back what was stored when the try began, since Slack was not changed after all."""
        row.tried_at, row.digest = self.post.tried_at, self.post.digest

    @contextmanager
    def _last_write(self, *, untried: bool = False, is_scoped: bool = False) -> Iterator[tuple[Transaction, Post]]:
        with self.steward.write(self.lease, scope=self.lease.key if is_scoped else None) as tx:
            row = tx.session.get_one(Post, self.post.id)
            if untried:
                self._mark_untried(row)
            yield tx, row
            leases.release(tx, self.lease)


def _give_up(tx: Transaction, post: Post, why: str) -> None:
    post.error, post.due_at = why, None
    try:
        with tx.savepoint() as inner:
            posts.undeliverable(inner, post)
    except DatabaseDown:
        raise
    except Exception:  # whatever broke the drawing may break this too, and the channel must go on
        log.exception("could not pass on post %s", post.id)


def _digest(message: Json) -> str:
    return hashlib.blake2b(json.dumps(message).encode(), digest_size=8).hexdigest()
