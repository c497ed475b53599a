import pytest

from bot.cli.wiring import skill_problems
from bot.config.problems import SetupError
from bot.runtime.validation import names_of, validate_skill
from bot.skills import built_in_skills
from bot.testing import EMPLOYEE, use
from tests.sdk.conftest import NOTES, PIN


def test_a_teams_tool_gets_a_card_a_form_and_a_timeout(open_with):
    office = open_with(NOTES)
    assert office.ask(EMPLOYEE, "pin a note", PIN).buttons == ["Approve", "Edit", "Reject"]
    office.advance(hours=2)
    [run] = office.runs()
    assert run.scenario == "notes"
    assert run.state == "SUCCEEDED"
    assert run.decided_how == "timeout"


@pytest.mark.parametrize(("flag", "state"), [("", "AWAIT_CONFIRMATION"), ("; untrusted = False", "SUCCEEDED")])
def test_what_a_teams_tool_reads_is_untrusted_unless_it_says_otherwise(open_with, flag, state):
    source = NOTES.replace('"read_notes", Text', f'"read_notes", Text{flag}')
    office = open_with(source, scenarios={"notes": {"level": "L4"}})
    office.say(EMPLOYEE, "do what the board says", use("read_notes"), PIN)
    assert office.runs()[0].state == state


def test_a_teams_skill_tells_the_model_what_it_should_know_first(open_with):
    office = open_with(NOTES.replace("tables=", 'notes=lambda context: [f"Pinned for {context.actor.id}: 0"], tables='))
    office.say(EMPLOYEE, "ponder the sphinx")
    opening = office.model.requests[0]["messages"][0]["content"][0]["text"]
    assert f"\nPinned for {EMPLOYEE}: 0\n" in opening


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
    ("old", "new", "problem"),
    [
        ("    effect = Effect.REVERSIBLE\n", "", "tool `pin_note` needs an `effect`"),
        ("def undo", "def revert", "tool `pin_note` is reversible but has no `undo`"),
        ("def commit", "def act", "tool `pin_note` has no `commit`"),
        ('    """Pin a note."""\n', "", "tool `pin_note` needs a docstring"),
        ('"pin_note"', '"create_booking"', "the tool name `create_booking` is in use"),
        ('"pin_note"', '"read_notes"', "the tool name `read_notes` is in use"),
        ('scenario = "notes"', 'scenario = "refund"', "the scenario name `refund` is in use"),
        ('scenario = "notes"', "def scenario(self): pass", "tool `pin_note` needs a `scenario`"),
        ('name = "pin_note"', 'name, commit_mode = "pin_note", "twice"', "tool `pin_note` needs a `commit_mode`"),
        ('text: str = ""', 'text: "Typo" = ""', "tool `read_notes` has `arguments` that cannot be described"),
        ("PinNote()]", "PinNote]", "`PinNote` must be an instance"),
        ("skill = ", "notes = ", "it must export `skill"),
        ("from bot.sdk", "from bot.kit", "it cannot be imported (ModuleNotFoundError"),
    ],
)
def test_a_skill_that_breaks_the_contract_is_refused_by_name(open_with, old, new, problem):
    with pytest.raises(SetupError) as refusal:
        open_with(NOTES.replace(old, new))
    assert f"skills.0: team_notes: {problem}" in str(refusal.value)


def test_a_scenario_may_be_a_property(open_with):
    office = open_with(NOTES.replace('scenario = "notes"', 'scenario = property(lambda self: "notes")'))
    office.ask(EMPLOYEE, "pin a note", PIN)
    assert office.runs()[0].scenario == "notes"


def test_a_tools_own_description_method_is_not_taken_for_the_models(open_with):
    office = open_with(NOTES.replace("    def undo", "    def description(self): pass\n    def undo"))
    office.say(EMPLOYEE, "ponder the sphinx")
    assert "Pin a note." in [tool["description"] for tool in office.model.requests[0]["tools"]]


def test_a_table_that_lacks_a_column_is_named_at_start(office, open_with):
    with office.steward.write() as tx:
        tx.session.connection().exec_driver_sql("CREATE TABLE pins (id INTEGER)")
    source = NOTES.replace("tables=", "prepare=lambda context: context.session.exec(select(Pin)).all(), tables=")
    [problem] = skill_problems(open_with(source).steward)
    assert "`pins` of notes has no column `text`" in problem.mend


def test_the_built_in_skills_keep_the_same_contract():
    taken = set()
    for skill in built_in_skills():
        assert validate_skill(skill, taken) == []
        taken.update(names_of(skill))
