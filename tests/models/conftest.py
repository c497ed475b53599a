import os

import pytest
from click.testing import CliRunner

from bot.cli.main import main


@pytest.fixture
def steward(office, monkeypatch):
    """Runs a command in the office's folder, with the office's environment and no other."""
    monkeypatch.chdir(office.folder)
    for name in [name for name in os.environ if name.startswith("STEWARD_")]:
        monkeypatch.delenv(name)
    return lambda *words: CliRunner().invoke(main, list(map(str, words)), env=office.env, catch_exceptions=False)
