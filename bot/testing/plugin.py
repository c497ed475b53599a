"""The `office` fixture. Turn it on with `pytest_plugins = ["bot.testing.plugin"]` in `conftest.py`."""

import shutil
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from models.db.database import Database
from models.migrations import migrate

if TYPE_CHECKING:
    from bot.testing.office import Office

MALFORMED = ("invalid_blocks", "invalid_arguments", "invalid_metadata_format", "msg_too_long", "no_text")


@pytest.fixture(scope="session")
def migrated_database(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """Return an empty database to copy, which is much quicker than migrating one for each test."""
    path = tmp_path_factory.mktemp("template") / "steward.db"
    with closing(Database(f"sqlite:///{path}")) as database:
        migrate(database)
    return path


@pytest.fixture
def office(tmp_path: Path, migrated_database: Path) -> Iterator["Office"]:
    """Give a test office. The test fails if Steward sends Slack or the model anything malformed."""
    from bot.testing.office import Office  # brings in every SDK, which other tests need not wait for

    shutil.copy(migrated_database, tmp_path / "steward.db")
    with closing(Office(tmp_path)) as office:
        yield office
    if malformed := [error for error in office.slack.refusals if error.code in MALFORMED] or office.model.refusals:
        pytest.fail(f"Steward sent something malformed: {malformed}", pytrace=False)
