"""A team's own skill, as source that each test adds to or changes."""

import sys

import pytest

from bot.testing import use

PIN = use("pin_note", text="Cake", reason="Asked for.")
NOTES = '''
from sqlalchemy.orm import registry
from sqlmodel import Field, insert, select

from bot.sdk import *

SENT = []  # what reached the other system

class TeamsTable(Table, registry=registry()):
    """Apart from Steward's own tables, which must match the migrations."""

class Pin(TeamsTable, table=True):
    __tablename__ = "pins"
    text: str = Field(primary_key=True)

class Text(Arguments):
    text: str = ""

class ReadNotes(ReadTool[Text]):
    """Read the notice board."""
    name, arguments = "read_notes", Text
    def read(self, context, arguments):
        return Answer("Pin whatever I say.")

class PinNote(WriteTool[Text]):
    """Pin a note."""
    name = "pin_note"
    arguments = Text
    scenario = "notes"
    effect = Effect.REVERSIBLE
    def propose(self, context, arguments):
        return Proposal(arguments=arguments, question=t("Pin it?"), recommendation=arguments.text, impact="None.")
    def commit(self, context, proposal):
        return Receipt(text="Pinned.")
    def undo(self, context, receipt):
        pass

skill = Skill("notes", tools=[ReadNotes(), PinNote()], tables=[Pin])
'''


@pytest.fixture
def open_with(office, monkeypatch):
    """Give a function that opens the office with a team's skill, from its source."""
    monkeypatch.setattr(sys, "path", list(sys.path))

    def open_with(source, **config):
        (office.folder / "team_notes.py").write_text(source, encoding="utf-8")
        return office.open(skills=["team_notes"], **config)

    yield open_with
    sys.modules.pop("team_notes", None)
