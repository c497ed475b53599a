import os

import pytest
from click.testing import CliRunner

from bot.cli.main import main


@pytest.fixture
def steward(tmp_path, monkeypatch, backend, request):
    """A function that runs `steward` in the test's folder, with only the variables that the test gives it."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("STEWARD_", "SLACK_", "ANTHROPIC_"))]:
        monkeypatch.delenv(name)
    if backend == "postgresql":
        monkeypatch.setenv("STEWARD_DATABASE_URL", request.getfixturevalue("office").env["STEWARD_DATABASE_URL"])
    return lambda *words, **given: CliRunner().invoke(main, words, catch_exceptions=False, **given)
