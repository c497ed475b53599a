import pytest

from bot.agent import router
from bot.playground.sample import EMPLOYEE
from bot.runtime import people
from bot.workflow.context import TransactionContext


@pytest.fixture
def routed(office):
    """What the router makes of each of several messages."""

    def understand(*messages):
        with office.steward.read() as tx:
            context = TransactionContext(tx, people.actor(tx, EMPLOYEE))
            return {message: router.understand(context, message) for message in messages}

    return understand
