import pytest

from bot.agent import router
from bot.playground.sample import EMPLOYEE
from bot.runtime import people
from bot.workflow.context import TransactionContext


@pytest.fixture
def routed(office):
    """Return a function that maps each message to what the router makes of it."""

    def understand(*messages):
        with office.steward.read() as tx:
            context = TransactionContext(tx, people.actor(tx, EMPLOYEE))
            return {message: router.understand(context, message) for message in messages}

    return understand
