import pytest

from bot.cli.setup import read_setup
from bot.cli.wiring import skill_problems
from bot.config.problems import SetupError

FILE = """\
requests:
  {name}:
    fulfil: admins
    fields:
      cost: money
      {field}
"""


def setup_of(folder, text):
    (path := folder / "own.yml").write_text(text, encoding="utf-8")
    return read_setup({"STEWARD_CONFIG": str(path)})


@pytest.mark.parametrize(
    ("field", "mend"),
    [
        ("item: txt", "did you mean `text`?"),
        ("item:", "there is no type"),
        ("item: {optional: true}", "this key is required"),
        ("item: {type: text, optinal: true}", "did you mean `optional`?"),
        ("tax: money", "one amount, which is `cost`"),
        ("size: choice", "a choice needs some"),
        ("size: []", "a choice needs some"),
        ("size: [S, s]", "twice"),
        ("size: {type: text, options: [S]}", "only a choice"),
        ("size: {type: number, currency: EUR}", "only money"),
        ("cost centre: text\n      cost_centre: text", "too like"),
        *[
            (f"{name}: text", "Steward needs this name")
            for name in ("reason", "replaces", "ends turn", "keys", "copy", "model_config", "_hidden", "Config")
        ],
    ],
)
def test_a_mistake_in_a_field_is_named_with_its_line(tmp_path, field, mend):
    text = FILE.format(name="purchase", field=field)
    with pytest.raises(SetupError) as refused:
        setup_of(tmp_path, text)
    [problem] = refused.value.problems
    assert f"line {len(text.splitlines())}: requests.purchase.fields." in problem.mend
    assert mend in problem.mend


@pytest.mark.parametrize(
    ("name", "mend"),
    [
        *[(name, f"Steward has a scenario `{name}`") for name in ("booking", "refund", "lookup", "reminder")],
        *[(name, "`title` takes any words") for name in ("time off", "請假")],
    ],
)
def test_a_name_that_a_kind_cannot_have_is_named_with_its_line(tmp_path, name, mend):
    with pytest.raises(SetupError) as refused:
        setup_of(tmp_path, FILE.format(name=name, field="item: text"))
    [problem] = refused.value.problems
    assert f"line 2: requests.{name}: " in problem.mend
    assert mend in problem.mend


def test_a_kind_needs_a_group_that_exists(office):
    with pytest.raises(SetupError, match=r"line 2: requests\.desk\.fulfil: this key is required"):
        setup_of(office.folder, "requests:\n  desk: {fields: {item: text}}")
    office.open(requests={"purchase": {"fulfil": "facilites"}})
    [problem] = skill_problems(office.steward)
    assert problem.key == ("requests", "purchase", "fulfil")
    assert "did you mean `facilities`?" in problem.mend


def test_silence_cannot_be_let_to_carry_a_request_out(office):
    with pytest.raises(SetupError, match="silence never carries out"):
        office.open(scenarios={"purchase": {"on_timeout": "proceed"}})
