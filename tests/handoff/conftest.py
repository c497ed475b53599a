import pytest

from bot.playground.sample import EMPLOYEE
from tests.handoff.steps import tickets


@pytest.fixture
def opened(office):
    """Open a ticket. Give the post that its requester sees, and the staff's."""
    [stub] = office.say(EMPLOYEE, "talk to a human")
    [ticket] = tickets(office)
    return stub, ticket
