"""Patches for the processes under test. They make waits shorter, or take a safeguard out to show that the run notices.

Each yields `mock.patch.object` patchers, and imports its own targets, so that `tests.processes.applied` can name the
patch whose target has been renamed or moved.
"""

import os
import signal
from datetime import timedelta
from secrets import token_hex
from unittest import mock


def short_leases():
    from bot.runtime import leases

    yield mock.patch.object(leases, "LENGTH", timedelta(seconds=5))
    yield mock.patch.object(leases, "RENEW_EVERY_SECONDS", 1)


def two_attempts():
    from bot.agent import retries

    yield mock.patch.object(retries, "MOST_ATTEMPTS", 2)
    yield mock.patch.object(retries, "ISOLATE_AFTER_ATTEMPTS", 1)


def calculator_kills_the_process():
    from bot.skills.calculator.tool import Calculate

    yield mock.patch.object(Calculate, "read", side_effect=lambda *_: os.kill(os.getpid(), signal.SIGKILL))


def no_idempotency_key():
    from bot.sdk import Context

    yield mock.patch.object(Context, "idempotency_key", property(lambda _: token_hex()))


def no_look_before_repeat():
    from bot.skills.refunds.providers.stripe import provider as stripe

    yield mock.patch.object(stripe, "_made_under", autospec=True, return_value=None)


def no_mark_before_mailing():
    from bot.skills.refunds import mail

    def change_all_but_the_mark(*arguments, change=mail._change, **values):
        change(*arguments, **values | {"is_sending": False})

    yield mock.patch.object(mail, "_change", change_all_but_the_mark)


def no_deduplication():
    from bot.messaging import inbox

    def receive_under_new_key(tx, key, *rest, receive=inbox.receive, **named):
        return receive(tx, f"{key}:{token_hex()}", *rest, **named)

    yield mock.patch.object(inbox, "receive", receive_under_new_key)


def no_vote_check():
    from bot.workflow.approval import flow

    yield mock.patch.object(flow, "missing_step", autospec=True, return_value=None)


def no_silence_check():
    from bot.workflow.approval import silence

    yield mock.patch.object(silence, "is_broken", autospec=True, return_value=False)


def no_sweep():
    from bot.cli import serving
    from tasks import app

    for caller in (serving, app):
        yield mock.patch.object(caller, "sweep", return_value=None)


# By the name that `make faults WITHOUT=…` takes.
SAFEGUARDS = {
    "key": no_idempotency_key,
    "look": no_look_before_repeat,
    "mark": no_mark_before_mailing,
    "deduplication": no_deduplication,
    "votes": no_vote_check,
    "silence": no_silence_check,
    "sweep": no_sweep,
}
