"""A team's name wins over one that Steward adds after 0.1.0."""

import sys

import pytest
from sqlmodel import SQLModel

from bot.cli.setup import read_setup
from bot.runtime.validation import RESERVED
from bot.sdk import Answer, Arguments, Call, Command, Notice, ReadTool, Settings, Skill, Table
from bot.skills import built_in_skills
from bot.testing import EMPLOYEE, use
from models.db.table import StewardTable
from models.migrations import all_tables
from tests.sdk.conftest import NOTES

FIRST_TABLES = """
    audit_log batched_undos booking_reminders bookings briefings calendar_feeds closures controls conversations
    digests exchanges heartbeats home_sites inbox leases lulls messages model_calls notes outbox people resources
    rounds state_transitions stranded_bookings ticket_replies tickets todos votes waitlist workflow_runs
"""


class Later(ReadTool):
    """A tool of a later release."""

    arguments = Arguments

    def __init__(self, name, scenario="lookup"):
        self.name, self.scenario = name, scenario

    def read(self, context, arguments):
        return Answer("Built in.", Notice("Built in."))


@pytest.fixture
def release_adds(monkeypatch):
    def release_adds(skill):
        monkeypatch.setattr("bot.cli.setup.built_in_skills", lambda: [*built_in_skills(), skill])

    return release_adds


def test_a_teams_tool_hides_the_built_in_one_and_its_phrase(release_adds, open_with):
    phrases = [lambda context, text: Call("read_notes") if text == "notes" else None]
    release_adds(Skill("later", [Later("read_notes"), Later("spared")], phrases=phrases))
    office = open_with(NOTES)
    office.say(EMPLOYEE, "notes", use("read_notes"))
    assert "Pin whatever I say." in office.model.results()[0]["content"]
    assert "spared" in office.steward.registry.tools


def test_a_teams_own_open_ticket_wins(open_with):
    office = open_with(NOTES.replace("read_notes", "open_ticket"))
    office.say(EMPLOYEE, "notes", use("open_ticket"))
    assert "Pin whatever I say." in office.model.results()[0]["content"]


def test_doctor_is_told_what_is_hidden(release_adds, open_with):
    release_adds(Skill("later", [Later("read_notes")]))
    [warning] = read_setup(open_with(NOTES).env).warnings
    assert "your tool `read_notes` hides" in warning.mend


@pytest.mark.parametrize("later", [Skill("notes", [Later("gone")]), Skill("later", [Later("gone", "notes")])])
def test_a_teams_skill_or_scenario_turns_off_the_built_in_ones_tools(release_adds, open_with, later):
    release_adds(later)
    tools = open_with(NOTES).steward.registry.tools
    assert "pin_note" in tools
    assert "gone" not in tools


def test_a_teams_command_wins(release_adds, open_with):
    release_adds(Skill("later", commands=[Command("pins", lambda *_: Notice("Built in."), "")]))
    office = open_with(NOTES.replace("tables=", 'commands=[Command("pins", lambda *_: Notice("Ours."), "")], tables='))
    assert office.command(EMPLOYEE, "pins").words == "Ours."


def test_a_teams_config_key_is_not_read_by_the_built_in_skill(release_adds, open_with):
    class LaterSettings(Settings):
        board: int = 7

    release_adds(Skill("later", settings=LaterSettings))
    source = NOTES.replace("skill = Skill(", "class Own(Settings):\n    board: str\nskill = Skill(")
    registry = open_with(source.replace("tables=", "settings=Own, tables="), board="cork").steward.registry
    assert registry.settings(sys.modules["team_notes"].Own).board == "cork"
    assert registry.settings(LaterSettings).board == 7


def test_a_teams_config_key_is_not_read_by_the_core(open_with, monkeypatch):
    monkeypatch.setattr("bot.cli.setup.RESERVED", RESERVED - {("config key", "router")})
    source = NOTES.replace("skill = Skill(", "class Own(Settings):\n    router: str\nskill = Skill(")
    assert open_with(source.replace("tables=", "settings=Own, tables="), router="Cisco").steward.config.router is True


def test_every_table_since_the_first_release_has_stewards_prefix():
    all_tables()
    own = {name for name, table in SQLModel.metadata.tables.items() if name != "leave"}  # that is the manual's example
    assert {name for name in own if not name.startswith("steward_")} == set(FIRST_TABLES.split())


def test_stewards_table_classes_keep_out_of_the_registry_that_teams_use():
    all_tables()
    assert [kind for kind in Table.__subclasses__() if kind.__module__.startswith("models.")] == [StewardTable]


def test_a_team_keeps_its_own_skill_command_and_key_for_requests(open_with):
    source = NOTES.replace('skill = Skill("notes"', 'class Own(Settings):\n    requests: int\nskill = Skill("requests"')
    ours = 'settings=Own, commands=[Command("request", lambda *_: Notice("Ours."), "")], tables='
    office = open_with(source.replace("tables=", ours), requests=3)
    assert office.command(EMPLOYEE, "request").words == "Ours."
    assert office.steward.registry.settings(sys.modules["team_notes"].Own).requests == 3


def test_a_teams_phrase_comes_before_the_list_of_requests(open_with):
    ours = 'phrases=[lambda _, text: Notice("Ours.") if text == "new request" else None], tables='
    office = open_with(
        NOTES.replace("tables=", ours), requests={"key": {"fields": {"door": "text"}, "fulfil": "leads"}}
    )
    assert office.say(EMPLOYEE, "new request").words == "Ours."
