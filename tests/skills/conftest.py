import pytest

from bot.agent import router
from bot.playground.sample import EMPLOYEE
from bot.workflow import people
from bot.workflow.context import Context


@pytest.fixture
def routed(office):
    """What the router makes of each of several messages."""

    def understand(*messages):
        with office.steward.read() as tx:
            context = Context(tx, people.actor(tx, EMPLOYEE))
            return {message: router.understand(context, message) for message in messages}

    return understand
