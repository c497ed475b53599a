from contextlib import closing

import pytest

from bot.agent import router
from bot.playground.sample import EMPLOYEE
from bot.playground.weather import Weather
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


@pytest.fixture
def weather(office):
    with closing(Weather(office.clock)) as weather:
        yield weather
