"""The Celery app. The database holds all work, so the broker keeps no results, and may lose anything."""

import logging
import ssl
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from enum import StrEnum

from celery import Celery

from bot.config.environment import broker_url
from bot.runtime.steward import Job, Wake
from bot.workflow.sweep import sweep
from tasks.services import Services

SWEEP = "sweep"
# Left to itself, Celery verifies no certificate of Redis. A URL's own `ssl_` options take the place of these.
VERIFIED_TLS = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}

log = logging.getLogger(__name__)


class Queue(StrEnum):
    """Conversations and posts each have a queue and threads of their own, so that no commit waits for either."""

    MODEL = "steward.model"
    POSTS = "steward.posts"
    QUICK = "steward.quick"


def queue_of(job: Job) -> Queue:
    return {Job.CONVERSE: Queue.MODEL, Job.DELIVER: Queue.POSTS}.get(job, Queue.QUICK)


def build_app(services: Services) -> Celery:
    """Return a Celery app with a task for each job, and the sweep on beat's schedule."""
    steward = services.steward
    app = connect(broker_url(steward.env))

    def task_for(job: Job) -> Callable[[str], None]:
        def perform(key: str) -> None:
            if not steward.stopping.is_set():
                with steward.database.write_lock.group("workers"):  # so that acks come first
                    services.perform(job, key)

        return perform

    def sweep_once() -> None:
        sweep(steward)

    for job in Job:
        app.task(name=job.value, shared=False)(task_for(job))
    app.task(name=SWEEP, shared=False)(sweep_once)
    app.conf.beat_schedule = {SWEEP: {"task": SWEEP, "schedule": steward.config.decisions.sweep}}
    return app


def waker(url: str) -> Wake:
    """Return a function that wakes a worker. It publishes from its own thread, so a dead broker delays no ack."""
    app, publisher = connect(url), ThreadPoolExecutor(1, "wake")

    def publish(job: Job, key: str, after: timedelta) -> None:
        try:
            app.send_task(job.value, (key,), countdown=after.total_seconds(), ignore_result=True)
        except Exception as error:
            cause = certificate_refusal(error) or type(error).__name__
            log.warning("the broker took no wake-up (%s); the sweep will find the work", cause)

    def wake(job: Job, key: str, after: timedelta = timedelta()) -> None:
        publisher.submit(publish, job, key, after)

    return wake


def certificate_refusal(error: BaseException | None) -> str | None:
    """Return why the broker's certificate was refused, if that is what led to the error."""
    if isinstance(error, ssl.SSLCertVerificationError):
        return error.verify_message
    return certificate_refusal(error.__cause__ or error.__context__) if error else None


def connect(url: str) -> Celery:
    """Return a Celery app for the broker, with no tasks. It connects when it is first used."""
    app = Celery("steward", broker=url, set_as_current=False, fixups=[])
    over_network = {"max_retries": 0, "socket_timeout": 3, "socket_connect_timeout": 1}
    app.conf.update(
        task_ignore_result=True,
        task_publish_retry=False,
        task_default_queue=Queue.QUICK.value,
        task_routes={job.value: {"queue": queue_of(job).value} for job in Job},
        worker_prefetch_multiplier=0,  # with a limit, a worker that has reached it stops listening for 2 s
        worker_enable_remote_control=False,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_use_ssl=VERIFIED_TLS if url.startswith("rediss:") else False,
        broker_transport_options={"polling_interval": 0.04} if url.startswith("memory:") else over_network,
    )
    return app
