import pytest

from bot.cli.setup import read_setup
from bot.config.problems import SetupError
from bot.skills.booking.settings import BookingSettings


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "steward.yml").write_bytes(text.encode(encoding))
        return read_setup({"STEWARD_CONFIG": str(tmp_path / "steward.yml")})

    return read


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("timezon: UTC", "line 1: timezon: .*did you mean `timezone`"),
        ("budget:\n  trns: 3", "line 2: budget.trns: .*did you mean `turns`"),
        ("scenarios:\n  booking:\n    aprovers: admins", "line 3: .*did you mean `approvers`"),
        ("resources:\n- {id: a, capcity: 3}", "line 2: .*did you mean `capacity`"),
        ("budget: {turns: many}", "line 1: budget.turns: found `many`; write a whole number"),
        ("admins: U0A", r"line 1: admins: .*\[brackets\]"),
        ("groups:\n  leads: {members: []}", "line 2: groups.leads.members: .*add to it"),
        ("groups:\n  leads:", "line 2: groups.leads: this is empty"),
        ("router: true\nrouter: false", 'line 2: .*duplicate key "router"; keep one'),
        ("budget:\n\tturns: 3", "line 2: .*indent with spaces"),
        ("admins: [U0A\nrouter: true", "starts on line 1"),
        ("decisions: {timeout: 120}", "line 1: decisions.timeout: .*unit"),
        ("resources:\n- {id: a, name: “Fuji”}", "line 2: resources.0.name: .*curly quotes"),
        ("model: 2030-13-45", "month must be"),
        ("router: true\ntimezone:\u00a0UTC\nadmins: []", "line 2: .*no-break"),
        ("scenarios:\n  booking:\n    requesters:", "line 3: .*name who may ask"),
        ("- timezone", "line 1: write keys and values"),
    ],
)
def test_a_mistake_is_reported_with_its_line_and_how_to_fix_it(read, text, message):
    with pytest.raises(SetupError, match=message):
        read(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_names_stay_text_however_the_file_was_saved(read, encoding):
    setup = read("resources:\r\n- id: no\r\n  name: 9:00\r\n- id: 101\r\n  name: 富士\r\n", encoding)
    resources = setup.registry.settings(BookingSettings).resources
    assert [(one.id, one.name) for one in resources] == [("no", "9:00"), ("101", "富士")]


def test_a_legacy_encoding_and_a_folder_are_refused(read, tmp_path):
    with pytest.raises(SetupError, match="UTF-8"):
        read("resources: [{id: Küche}]", "cp1252")
    with pytest.raises(SetupError, match="STEWARD_CONFIG"):
        read_setup({"STEWARD_CONFIG": str(tmp_path)})
