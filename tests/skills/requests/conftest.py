import pytest

from tests.skills.requests.steps import REQUESTS, SCENARIOS


@pytest.fixture
def office(office):
    return office.configure(requests=REQUESTS, scenarios=SCENARIOS)
