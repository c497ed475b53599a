from contextlib import closing
from datetime import UTC, datetime

import pytest

from bot.messaging.heartbeats import Health, Ticks, Watch
from bot.playground.sample import FACILITIES, HELP, LEAD
from bot.playground.workspace import UserGroup
from tests.faults.socket_mode import SocketMode
from tests.servers import Redis, TlsRedis


def test_a_sound_office_passes_with_or_without_a_model(office, steward):
    office.workspace.channel(HELP).private = True
    office.clock.now = datetime.now(UTC)
    Ticks(office.steward).record()
    Watch(office.steward).look()
    result = steward("doctor", env=office.configure().env)
    assert result.exit_code == 0, result.output
    assert {line[:4] for line in result.stdout.splitlines()} == {"ok  "}, result.output
    result = steward("doctor", env=office.configure({"ANTHROPIC_API_KEY": None, "ANTHROPIC_BASE_URL": None}).env)
    assert result.exit_code == 0
    assert "note  Model" in result.stdout


def test_each_channel_and_person_is_checked(office, steward):
    office.workspace.channel(HELP).bot_invited = False
    office.workspace.channel(FACILITIES).archived = True
    office.workspace.person(LEAD).guest = True
    result = steward("doctor", env=office.configure(admins=["U0NOBODY"], scenarios={"bookng": {}}).env)
    assert result.exit_code == 1
    for finding in ("/invite @Steward", "is archived", "is a guest", "U0NOBODY is unknown", "did you mean `booking`"):
        assert finding in result.stdout


def test_the_people_that_a_skills_settings_name_are_checked(office, steward):
    office.configure(sites={"Berlin": {"managers": ["U0NOBODY", "leads"]}}, booking={"who": ["admins", "U0NOONE"]})
    failures = [line for line in steward("doctor", env=office.env).stdout.splitlines() if line.startswith("FAIL")]
    assert len(failures) == 2
    assert "U0NOBODY is unknown" in failures[0]
    assert "U0NOONE is unknown" in failures[1]


def test_a_group_that_does_not_exist_is_not_also_looked_for_in_slack(office, steward):
    office.configure(sites={"Berlin": {"managers": ["caretakers"]}})
    [failure] = [line for line in steward("doctor", env=office.env).stdout.splitlines() if line.startswith("FAIL")]
    assert "there is no group" in failure


def test_an_app_from_an_older_manifest_passes_and_is_told_what_it_misses(office, steward):
    office.slack.scopes.remove("files:read")
    result = steward("doctor", env=office.configure().env)
    assert "lacks files:read, so the model is shown no attached file" in result.stdout
    assert result.exit_code == 0


def test_addresses_user_groups_and_the_managers_field_are_checked(office, steward):
    office.workspace.add(UserGroup("S0ON", [LEAD]), UserGroup("S0OFF", [LEAD], disabled=True))
    groups = {name: {"usergroup": f"S0{name.upper()}"} for name in ("on", "off", "typo")}
    groups["leads"] = {"members": ["luis@example.com", "lius@example.com"]}
    said = steward("doctor", env=office.configure(groups=groups, manager_field="Manager").env).stdout
    for finding in ("address lius@example.com", "S0OFF is disabled", "no user group S0TYPO", "choose their approver"):
        assert finding in said
    assert said.count("FAIL") == 3
    assert "have no field Boss" in steward("doctor", env=office.configure(manager_field="Boss").env).stdout


@pytest.mark.parametrize(
    ("error", "finding"), [("missing_scope", "the scope usergroups:read"), ("plan_upgrade_required", "a paid plan")]
)
def test_why_a_user_group_cannot_be_listed_is_named(office, steward, error, finding):
    office.slack.refuse("usergroups.list", error)
    result = steward("doctor", env=office.configure(groups={"leads": {"usergroup": "S0LEADS"}}).env)
    assert f"S0LEADS needs {finding}" in result.stdout
    assert result.exit_code == 1


def test_a_missing_scope_is_named(office, steward):
    office.slack.scopes.remove("im:write")
    assert "the app lacks im:write" in steward("doctor", env=office.configure().env).stdout


@pytest.mark.parametrize(
    "name", ["SLACK_BOT_TOKEN", "ANTHROPIC_API_KEY", "STEWARD_DATABASE_URL", "STEWARD_BROKER_URL", "SLACK_API_URL"]
)
def test_a_wrong_variable_is_named_and_never_shown(office, steward, name):
    result = steward("doctor", env=office.configure({name: "wrong-secret"}).env)
    assert result.exit_code == 1
    assert name in result.output
    assert "wrong-secret" not in result.output


def test_a_public_hand_off_channel_and_an_office_that_is_yet_to_start_are_notes(office, steward):
    result = steward("doctor", env=office.configure().env)
    assert result.exit_code == 0
    assert f"{HELP} is public" in result.stdout
    assert "note  Beat: it has never ticked; start `steward run`" in result.stdout


def test_a_channel_that_slack_will_not_describe_is_private(office, steward):
    office.slack.refuse("conversations.info", "missing_scope")
    assert "public" not in steward("doctor", env=office.configure().env).stdout


@pytest.mark.slow
def test_a_stopped_beat_and_a_stopped_broker_are_each_named(office, steward):
    office.clock.now = datetime.now(UTC)
    office.clock.advance(minutes=-10)
    Ticks(office.steward).record()
    office.clock.advance(minutes=10)
    Watch(office.steward).look()
    with Redis() as broker:
        env = office.configure({"STEWARD_BROKER_URL": broker.url}).env
        found = steward("doctor", env=env).stdout
    for finding in ("ok    Broker", "ok    Workers", "FAIL  Beat: its last tick was 6", "start `steward beat`"):
        assert finding in found
    result = steward("doctor", env=env | {"STEWARD_BROKER_URL": broker.url.replace("//", "//:hunter2@")})
    assert result.exit_code == 1
    assert "FAIL  Broker" in result.stdout
    assert "hunter2" not in result.output


@pytest.fixture
def socket_mode(office):
    office.clock.now = datetime.now(UTC)
    with closing(SocketMode(office)) as server:
        yield server


@pytest.mark.filterwarnings("ignore:unclosed <socket:ResourceWarning")  # the SDK leaves a refused socket open
def test_a_blocked_websocket_fails(office, steward, socket_mode):
    office.slack.socket_url = office.slack.api_url.replace("http", "ws")
    assert "FAIL  Socket Mode: the WebSocket's handshake was refused" in steward("doctor", env=office.env).stdout


def test_no_socket_is_opened_beside_a_listener_that_has_one(office, steward, socket_mode):
    Health(office.steward).look()
    assert "ok    Socket Mode" in steward("doctor", env=office.env).stdout
    assert socket_mode.connections == []


@pytest.mark.slow
def test_a_listener_that_has_lost_its_socket_fails_though_the_doctors_own_opens(office, steward, socket_mode):
    Health(office.steward, lambda: "it was closed").look()
    [failure] = [line for line in steward("doctor", env=office.env).stdout.splitlines() if line.startswith("FAIL")]
    assert "has lost its WebSocket" in failure


def test_a_read_only_database_fails(office, steward):
    url = f"sqlite:///file:{office.steward.database.engine.url.database}?mode=ro&uri=true"
    found = steward("doctor", env=office.env | {"STEWARD_DATABASE_URL": url}).stdout
    assert "FAIL  Database: the database takes no writes: it is read-only" in found


def test_a_lock_that_is_held_for_good_fails(office, steward, monkeypatch):
    monkeypatch.setattr("bot.cli.commands.doctor.LOCK_WAIT_SECONDS", 0.01)
    with office.steward.write():
        assert "another process holds its write lock" in steward("doctor", env=office.env).stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "finding"),
    [
        ("", "FAIL  Broker: its certificate was refused"),
        ("?ssl_cert_reqs=none", "note  Broker: its certificate is not"),
    ],
)
def test_the_brokers_certificate_is_checked(office, steward, options, finding):
    with TlsRedis() as broker:
        assert (
            finding in steward("doctor", env=office.configure({"STEWARD_BROKER_URL": broker.url + options}).env).stdout
        )
