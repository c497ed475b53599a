"""Changes that are made inside the processes under test, before they start. Steward itself has no such switches."""

from datetime import timedelta
from secrets import token_hex

from bot.messaging import inbox
from bot.runtime import leases
from bot.skills.refunds import order_system
from bot.workflow.approval import votes

MODEL_TIMEOUT_SECONDS = 10


def impatient_with_the_model():
    from bot.agent.llm import claude

    claude.TIMEOUT = MODEL_TIMEOUT_SECONDS


def short_leases():
    leases.LENGTH, leases.RENEW_EVERY_SECONDS = timedelta(seconds=5), 1


def no_idempotency_key():
    send = order_system._send
    order_system._send = lambda context, method, path, key=None, body=None: send(
        context, method, path, key and token_hex(), body
    )


def no_deduplication():
    receive = inbox.receive
    inbox.receive = lambda tx, key, *rest, **named: receive(tx, f"{key}:{token_hex()}", *rest, **named)


def no_vote_check():
    votes.missing_step = lambda *_: None


def no_sweep():
    from bot.cli import serving
    from tasks import app

    app.sweep = serving.sweep = lambda steward: None


GUARDS = {"key": no_idempotency_key, "deduplication": no_deduplication, "votes": no_vote_check, "sweep": no_sweep}
