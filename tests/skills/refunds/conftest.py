import pytest


@pytest.fixture
def office(office):
    return office.open_shop()
