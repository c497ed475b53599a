from contextlib import closing

import pytest

from tests.processes import LiveOffice


@pytest.fixture
def live(tmp_path):
    """An office on SQLite, whose processes the test starts."""
    with closing(LiveOffice(tmp_path)) as office:
        yield office
