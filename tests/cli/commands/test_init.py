import pytest
from ruamel.yaml import YAML

from bot.cli.setup import read_setup
from bot.playground.sample import ADMIN


def test_what_init_writes_loads_and_keeps_secrets_private(steward, tmp_path):
    steward("init", "--timezone", "Asia/Taipei", "--admin", "U0ME")
    config = read_setup({}).config
    assert config.timezone == "Asia/Taipei"
    assert config.admins == ("U0ME",)
    assert config.scenarios["boardroom"].approvers == "admins"
    assert (tmp_path / ".env").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(("options", "stages"), [((), ["manager"]), (("--admin", ADMIN), ["manager", "admins"])])
def test_the_sample_requests_pass_doctor_as_they_are_written(office, steward, options, stages):
    steward("init", *options)
    registry = read_setup({}).registry
    assert {"request_purchase", "request_leave", "request_access"} <= registry.tools.keys()
    assert [stage.approvers for stage in registry.rules("purchase").stages] == stages
    result = steward("doctor", env=office.env)
    assert result.exit_code == 0, result.output


def test_init_never_overwrites(steward, tmp_path):
    (tmp_path / ".env").write_text("MINE=1")
    assert "Kept .env" in steward("init").stdout
    assert (tmp_path / ".env").read_text() == "MINE=1"


def test_asking_for_http_mode_beside_another_manifest_is_an_error(steward):
    steward("init")
    result = steward("init", "--http", "https://steward.example")
    assert result.exit_code == 1
    assert "move it away" in result.stderr
    assert "Next:" not in result.stdout


def test_the_http_manifest_sends_everything_to_one_address(steward, tmp_path):
    steward("init", "--http", "https://steward.example/")
    manifest = YAML().load(tmp_path / "manifest.yml")
    assert manifest["settings"]["socket_mode_enabled"] is False
    assert (tmp_path / "manifest.yml").read_text("utf-8").count("url: https://steward.example/slack/events") == 3


def test_a_bad_option_writes_nothing(steward, tmp_path):
    assert "IANA" in steward("init", "--timezone", "Berlin").stderr
    assert list(tmp_path.iterdir()) == []
