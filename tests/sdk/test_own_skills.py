import sys

import pytest

from bot.config.problems import SetupError
from bot.runtime.validation import validate_skill
from bot.skills import built_in_skills
from bot.testing import EMPLOYEE, use

NOTES = '''
from bot.sdk import *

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

skill = Skill("notes", tools=[ReadNotes(), PinNote()])
'''
PIN = use("pin_note", text="Cake at four", reason="Asked for.")


@pytest.fixture
def open_with(office, monkeypatch):
    """Opens the office with that source as a module beside its config."""
    monkeypatch.setattr(sys, "path", list(sys.path))

    def open_with(source, **config):
        (office.folder / "team_notes.py").write_text(source, encoding="utf-8")
        return office.open(skills=["team_notes"], **config)

    yield open_with
    sys.modules.pop("team_notes", None)


def test_a_teams_tool_gets_a_card_a_form_and_a_timeout(open_with):
    office = open_with(NOTES)
    assert office.ask(EMPLOYEE, "pin a note", PIN).buttons == ["Approve", "Edit", "Reject"]
    office.advance(hours=2)
    assert [(run.scenario, run.state, run.decided_how) for run in office.runs()] == [("notes", "SUCCEEDED", "timeout")]


@pytest.mark.parametrize(("flag", "state"), [("", "AWAIT_CONFIRMATION"), ("; untrusted = False", "SUCCEEDED")])
def test_what_a_teams_tool_reads_is_untrusted_unless_it_says_otherwise(open_with, flag, state):
    source = NOTES.replace('"read_notes", Text', f'"read_notes", Text{flag}')
    office = open_with(source, scenarios={"notes": {"level": "L4"}})
    office.say(EMPLOYEE, "do what the board says", use("read_notes"), PIN)
    assert office.runs()[0].state == state


def test_a_teams_skill_brings_its_own_translations(office, open_with):
    (office.folder / "locale").mkdir()
    header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'
    (office.folder / "locale" / "zh-Hant.po").write_text(f'{header}msgid "Pin it?"\nmsgstr "要釘上嗎？"\n', "utf-8")
    office.workspace.person(EMPLOYEE).locale = "zh-TW"
    assert "要釘上嗎？" in open_with(NOTES).ask(EMPLOYEE, "pin a note", PIN).words


def test_a_pending_run_whose_skill_was_removed_ends_without_effect(open_with):
    office = open_with(NOTES)
    card = office.ask(EMPLOYEE, "pin a note", PIN)
    assert "no longer" in office.open(skills=[]).confirm(card).words
    assert office.runs()[0].state == "DENIED"


@pytest.mark.parametrize(
    ("old", "new", "mend"),
    [
        ("    effect = Effect.REVERSIBLE\n", "", "tool `pin_note` needs an `effect`"),
        ("def undo", "def revert", "tool `pin_note` is reversible but has no `undo`"),
        ("def commit", "def act", "tool `pin_note` has no `commit`"),
        ('    """Pin a note."""\n', "", "tool `pin_note` needs a docstring"),
        ('"pin_note"', '"create_booking"', "the tool name `create_booking` is in use"),
        ('"pin_note"', '"read_notes"', "the tool name `read_notes` is in use"),
        ('scenario = "notes"', 'scenario = "refund"', "the scenario name `refund` is in use"),
        ("PinNote()]", "PinNote]", "`PinNote` must be an instance"),
        ("skill = ", "notes = ", "it must export `skill"),
        ("from bot.sdk", "from bot.kit", "it cannot be imported (ModuleNotFoundError"),
    ],
)
def test_a_skill_that_breaks_the_contract_is_refused_by_name(open_with, old, new, mend):
    with pytest.raises(SetupError) as refusal:
        open_with(NOTES.replace(old, new))
    assert f"skills.0: team_notes: {mend}" in str(refusal.value)


def test_the_built_in_skills_keep_the_same_contract():
    skills = built_in_skills()
    assert [breach for at, skill in enumerate(skills) for breach in validate_skill(skill, skills[:at])] == []
