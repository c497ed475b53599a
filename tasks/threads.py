"""Runs Celery's worker and beat as threads, so that the same code serves one process or several."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from celery.beat import Scheduler, Service
from celery.worker import WorkController

from bot.agent.slots import MODEL_SLOTS
from bot.messaging.heartbeats import Ticks, watching
from tasks.app import Queue, build_app
from tasks.services import Services

# Threads without a model slot answer buttons and what the router understands.
THREADS = {Queue.MODEL: MODEL_SLOTS + 12, Queue.POSTS: 12, Queue.QUICK: 12}


@contextmanager
def worker(services: Services, queue: Queue) -> Iterator[threading.Thread]:
    """Run a worker for the queue until the block ends, and then wait for the work in hand."""
    app = build_app(services)  # its own, since Celery keeps the choice of queues on the app
    app.set_default()  # where the pool's threads look up a task; all queues' apps have the same ones
    controller = WorkController(
        app=app,
        pool_cls="threads",
        concurrency=THREADS[queue],
        queues=[queue.value],
        use_eventloop=False,  # Celery has one event loop for a process
        without_mingle=True,
        without_gossip=True,
        without_heartbeat=True,
    )
    thread = threading.Thread(target=controller.start, name=f"worker {queue}", daemon=True)
    thread.start()
    try:
        with watching(services.steward) if queue is Queue.QUICK else nullcontext():  # once for a process
            yield thread
    finally:
        services.steward.stopping.set()
        controller.stop()


@contextmanager
def beat(services: Services) -> Iterator[threading.Thread]:
    """Run beat until the block ends."""
    ticks = Ticks(services.steward)

    class Ticking(Scheduler):  # unlike Celery's default, it needs no file
        def tick(self, *given: Any, **named: Any) -> Any:
            ticks.record()
            return super().tick(*given, **named)

    service = Service(build_app(services), scheduler_cls=Ticking)
    thread = threading.Thread(target=service.start, name="beat", daemon=True)
    thread.start()
    try:
        yield thread
    finally:
        service.stop()
