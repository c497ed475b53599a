"""What `steward doctor` asks about the broker, the workers and beat."""

from collections.abc import Iterator, Mapping

from bot.config.environment import IN_PROCESS_BROKER, broker_url
from bot.config.problems import Problem
from bot.messaging.heartbeats import Vitals

WAIT_SECONDS = 3


def broker_problems(env: Mapping[str, str]) -> Iterator[Problem]:
    if (url := broker_url(env)) == IN_PROCESS_BROKER:
        return
    from celery import Celery

    options = {"socket_timeout": WAIT_SECONDS, "socket_connect_timeout": WAIT_SECONDS}
    try:
        with Celery(set_as_current=False, fixups=[]).connection(url, transport_options=options) as connection:
            connection.connect()
    except Exception as error:  # each transport has its own, and their texts may quote the address
        yield Problem((), f"it does not answer ({type(error).__name__}); start it, or check STEWARD_BROKER_URL")


def worker_problems(env: Mapping[str, str], vitals: Vitals) -> Iterator[Problem]:
    if not vitals.workers:
        yield _stopped(env, vitals, "none is running", "worker")


def beat_problems(env: Mapping[str, str], vitals: Vitals) -> Iterator[Problem]:
    if vitals.beat_age is None:
        yield _stopped(env, vitals, "it has never ticked", "beat")
    elif not vitals.beat_is_alive:
        yield _stopped(env, vitals, f"its last tick was {vitals.beat_age.total_seconds():,.0f} s ago", "beat")


def _stopped(env: Mapping[str, str], vitals: Vitals, finding: str, command: str) -> Problem:
    """It is no fault that nothing has been started yet, nor that the one process of `steward run` is off."""
    is_one_process = broker_url(env) == IN_PROCESS_BROKER
    is_off = not (vitals.workers or vitals.beat_is_alive)
    mend = f"{finding}; start `steward {'run' if is_one_process else command}`"
    return Problem((), mend, warning=is_off and (is_one_process or vitals.beat_age is None))
