"""Hands Slack's requests to Bolt. In a rush, events and clicks are stored and acknowledged first, and handled after.

Slack waits three seconds for an ack, and handling a few hundred requests takes longer than that.
"""

import json
import threading
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from http import HTTPStatus

from slack_bolt import App, BoltRequest, BoltResponse
from slack_sdk.signature import SignatureVerifier
from sqlalchemy import bindparam
from sqlmodel import col, select

from bot.messaging import inbox
from bot.runtime import leases
from bot.runtime.delays import backoff
from bot.runtime.steward import Job, Lease, Steward, Transaction
from bot.slack.listeners.events import is_other_talk
from models.db.database import DatabaseDown
from models.inbox import DeferredRequest, InboxItem
from models.runs import Run, State

AT_ONCE = 4  # requests that are handled before their acks; more than that make a rush
DEFERRABLE = ("event_callback", "block_actions")  # the ack of a command or a form holds its answer
BATCH = 25
RETRY_AFTER_SECONDS = (2, 60, 300)  # much as Slack would have sent it again

NEXT_BATCH = (
    select(DeferredRequest)
    .where(DeferredRequest.due_at <= bindparam("now"))
    .order_by(col(DeferredRequest.id))
    .limit(BATCH)
)


class Dispatcher:
    """The way in for every request from Slack, over HTTP and Socket Mode. Many threads may use it at once."""

    def __init__(self, steward: Steward, bolt: App) -> None:
        self.bolt, self._steward = bolt, steward
        self.places = threading.Semaphore(AT_ONCE)
        self._unstored: deque[tuple[BoltRequest, Future[None]]] = deque()
        self._storing = threading.Lock()
        self._may_have_backlog = True  # as from before a restart

    def dispatch(self, request: BoltRequest) -> BoltResponse:
        """Return the ack for a request, which has by then been handled or stored."""
        if not self._may_wait(request):
            return self.bolt.dispatch(request)
        try:
            if not self.places.acquire(blocking=False):
                self._steward.database.write_lock.pause_groups()  # so that this process's workers leave it the CPU
                return self._defer(request)
            try:
                return self._defer(request) if self._has_backlog() else self.bolt.dispatch(request)
            finally:
                self.places.release()
        except DatabaseDown:
            return self.bolt.dispatch(request)  # which tells the person, or has Slack send it again

    def _may_wait(self, request: BoltRequest) -> bool:
        """Return whether the request is one that could be stored. Talk that is not for Steward never is."""
        if request.body.get("type") not in DEFERRABLE or not self._is_from_slack(request):
            return False
        return not is_other_talk(request.body.get("event", {}))

    def _is_from_slack(self, request: BoltRequest) -> bool:
        if request.mode == "socket_mode":
            return True
        verifier = SignatureVerifier(self._steward.env["SLACK_SIGNING_SECRET"])
        return verifier.is_valid_request(request.raw_body, {name: one[0] for name, one in request.headers.items()})

    def _has_backlog(self) -> bool:
        """Return whether stored requests are waiting, which a later one must not overtake."""
        if self._may_have_backlog:
            with self._storing, self._steward.read() as tx:
                self._may_have_backlog = inbox.has_deferred(tx)
        return self._may_have_backlog

    def _defer(self, request: BoltRequest) -> BoltResponse:
        """Store the request. Whichever thread comes to write stores all that wait, so a rush takes few commits."""
        stored: Future[None] = Future()
        self._unstored.append((request, stored))
        with self._storing:
            if not stored.done():
                self._store([self._unstored.popleft() for _ in range(len(self._unstored))])
        stored.result()
        return BoltResponse(status=HTTPStatus.OK)

    def _store(self, batch: list[tuple[BoltRequest, Future[None]]]) -> None:
        self._may_have_backlog = True
        try:
            with self._steward.write() as tx:
                for request, _ in batch:
                    user_id, body = request.context.user_id or "", json.dumps(request.body)
                    tx.insert_later(DeferredRequest, user_id=user_id, body=body, due_at=tx.now)
                tx.wake(Job.HANDLE_DEFERRED, "")
        except Exception as error:
            for _, stored in batch:
                stored.set_exception(error)
        else:
            for _, stored in batch:
                stored.set_result(None)


def handle_deferred(steward: Steward, bolt: App) -> None:
    """Handle the stored requests, each person's in order. After a crash some are handled again, as retries are."""
    leases.process_under_lease(
        steward, "deferred", _due, lambda _, lease, due: partial(_handle, steward, bolt, lease, due)
    )


def _due(tx: Transaction) -> Sequence[DeferredRequest]:
    return tx.session.exec(NEXT_BATCH, params={"now": tx.now}).all()


def _handle(steward: Steward, bolt: App, lease: Lease, batch: Sequence[DeferredRequest]) -> None:
    failed = set()

    def handle_those_of(user_id: str) -> None:
        with steward.database.write_lock.group("workers"):
            for request in (request for request in batch if request.user_id == user_id):
                # In Socket Mode's form, Bolt asks for no signature. That was checked before the request was stored.
                answer = bolt.dispatch(BoltRequest(mode="socket_mode", body=json.loads(request.body)))
                if answer.status != HTTPStatus.OK:
                    failed.add(request.id)

    senders = {request.user_id for request in batch}
    with ThreadPoolExecutor(len(senders)) as pool:  # side by side, since a click may wait for a call to Slack
        list(pool.map(handle_those_of, senders))
    with steward.write(lease) as tx:
        for row in tx.session.exec(select(DeferredRequest).where(col(DeferredRequest.id).in_(one.id for one in batch))):
            if row.id in failed and row.attempts < len(RETRY_AFTER_SECONDS):
                row.attempts += 1
                row.due_at = tx.now + backoff(row.attempts, RETRY_AFTER_SECONDS)
            else:
                tx.session.delete(row)
        _wake_their_work(tx, senders)
        leases.release(tx, lease)


def _wake_their_work(tx: Transaction, senders: set[str]) -> None:
    """Wake the conversations and the commits that waited for these people's requests."""
    unanswered = select(InboxItem.conversation_id).where(col(InboxItem.due_at) <= tx.now)
    for conversation_id in tx.session.exec(unanswered.where(col(InboxItem.user_id).in_(senders))):
        tx.wake(inbox.job_for(conversation_id), conversation_id)
    approved = select(Run.id).filter_by(state=State.APPROVED)
    for run_id in tx.session.exec(approved.where(col(Run.requester).in_(senders))):
        tx.wake(Job.EXECUTE, run_id)
