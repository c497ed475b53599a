"""The command line, for the tests of imports."""

import json
import os

import pytest
from click.testing import CliRunner
from openpyxl import Workbook

from bot.cli.main import main


class CommandLine:
    """Runs the real commands in the office's folder."""

    def __init__(self, office):
        self.office = office

    def steward(self, *words, typed=None):
        return CliRunner().invoke(main, words, typed, env=self.office.configure().env, catch_exceptions=False)

    def save(self, content, name="file"):
        path = self.office.folder / name
        if isinstance(content, Workbook):
            content.save(path)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return str(path)

    def imports(self, what, content, *options):
        done = self.steward("import", what, self.save(content), *options)
        assert done.exit_code == 0, done.output
        return done.stdout

    def refuses(self, what, content, *options):
        before = self.exported(what)
        done = self.steward("import", what, self.save(content), *options)
        assert done.exit_code == 1, done.output
        assert self.exported(what) == before
        return done.stderr

    def exported(self, what):
        return json.loads(self.steward("export", what).stdout)

    def spans(self):
        return [(row["start"][:16], row["end"][:16]) for row in self.exported("bookings")]


@pytest.fixture
def cli(office, monkeypatch):
    monkeypatch.chdir(office.folder)
    for name in [name for name in os.environ if name.startswith(("STEWARD_", "SLACK_", "ANTHROPIC_"))]:
        monkeypatch.delenv(name)
    return CommandLine(office)
