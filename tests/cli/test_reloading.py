import json
import sys
from contextlib import closing, suppress
from unittest import mock

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import event
from sqlmodel import col, select

from bot.cli.reloading import RETRY_LOOKS, STEADY_LOOKS
from bot.cli.wiring import open_steward
from bot.contract.schemas import schema_of
from bot.playground.sample import ADMIN, APPROVER, EMPLOYEE, FACILITIES, LEAD, SECOND_ADMIN, SECOND_APPROVER
from bot.skills.booking.domain.resources import in_use
from bot.testing import use
from bot.testing.process import Process
from bot.web.app import build_web_app
from bot.workflow import runs
from bot.workflow.context import stewards_context
from models.audit import AuditEntry
from models.db.database import DatabaseDown
from tests.processes import LiveOffice, wait_until
from tests.skills.requests.steps import REQUESTS, SCENARIOS, submit

BOARDROOM = "book the Boardroom tomorrow 2-3pm"
SECRET = "sk-live-0123456789abcdef"
BOARD = '''
from bot.sdk import *

class Board(Settings):
    board: dict[str, str]
    keys: int = 1  # a name that `dict()` would take for a method

class Read(ReadTool[Arguments]):
    """Read the board."""
    arguments = Arguments
    def __init__(self, name):
        self.name = name
    def read(self, context, arguments):
        return Answer("Cake.")

def prepare(context):
    if "burning" in context.settings(Board).board:
        raise ValueError(context.settings(Board).board)

skill = Skill(
    "board",
    settings=Board,
    prepare=prepare,
    make_tools=lambda settings: [Read(f"read_{name}") for name in settings.board],
    pages={"board": lambda context, name: Page("text/plain", b"Cake.")},
)
'''


@pytest.fixture
def board(office, monkeypatch):
    """The office, with a team's skill that is off until config has `board`."""
    monkeypatch.setattr(sys, "path", list(sys.path))
    (office.folder / "team_board.py").write_text(BOARD, encoding="utf-8")
    yield office.open(skills=["team_board"])
    sys.modules.pop("team_board", None)


@pytest.fixture
def second(office):
    """Another process beside the office's own."""
    office.open()
    process = Process(lambda: office.env, office.clock)
    yield process
    process.end()


def look(office, times=STEADY_LOOKS):
    for _ in range(times):
        office.process.reloader.look()
    office.work()


def audited(office):
    with office.steward.read() as tx:
        entries = select(AuditEntry).where(col(AuditEntry.action).startswith("config.")).order_by(col(AuditEntry.id))
        return tx.session.exec(entries).all()


def told(office, admin=ADMIN):
    office.sweep()
    return [post.words for post in office.posts(admin)]


def test_a_saved_group_decides_an_open_card(office):
    office.confirm(office.ask(EMPLOYEE, BOARDROOM))
    [card] = office.cards(FACILITIES)
    office.configure(groups={"facilities": {"members": [SECOND_APPROVER, LEAD]}})
    look(office)
    office.approve(APPROVER, card)
    assert office.runs()[0].state == "AWAIT_APPROVAL"
    office.approve(LEAD, card)
    assert office.runs()[0].decided_by == LEAD
    [news] = told(office)
    assert "groups.facilities.members: added" in news
    [entry] = audited(office)
    before, after = [APPROVER, SECOND_APPROVER], [SECOND_APPROVER, LEAD]
    assert entry.detail["changes"] == [{"key": "groups.facilities.members", "before": before, "after": after}]


def test_new_approvers_get_a_waiting_card(office):
    office.confirm(office.ask(EMPLOYEE, BOARDROOM))
    office.reload(scenarios={"boardroom": {"approvers": "leads"}})
    assert len(office.cards(LEAD)) == 1
    assert "scenarios.boardroom.approvers was facilities, and is now leads." in told(office)[0]


@pytest.mark.parametrize("fault", [DatabaseDown(None, None, OSError("it is restarting")), RuntimeError()])
def test_a_fault_just_after_the_change_only_delays_the_new_cards(office, fault):
    office.confirm(office.ask(EMPLOYEE, BOARDROOM))
    office.configure(scenarios={"boardroom": {"approvers": "leads"}})
    with mock.patch.object(runs, "check_approvals", side_effect=fault), suppress(RuntimeError):
        look(office)
    look(office, RETRY_LOOKS)
    assert len(office.cards(LEAD)) == 1
    assert [entry.action for entry in audited(office)] == ["config.changed"]


def test_a_change_of_order_alone_is_put_in_force(office):
    office.configure(requests=REQUESTS, scenarios=SCENARIOS).configure(requests={"purchase": {"fields": None}})
    office.open(requests={"purchase": {"fields": {"item": "text", "cost": "money"}}})
    office.configure(requests={"purchase": {"fields": None}})
    office.reload(requests={"purchase": {"fields": {"cost": "money", "item": "text"}}})
    assert list(schema_of(office.steward.registry.tools["request_purchase"].arguments)["properties"]) == [
        "cost",
        "item",
    ]


def test_an_entry_that_is_pasted_twice_is_refused(office):
    office.reload(resources=[*office.config["resources"], office.config["resources"][0]])
    assert "an earlier resource has the id fuji" in told(office)[0]


def test_a_card_that_may_now_go_ahead_says_so_and_waits_afresh(office):
    card = office.open(scenarios={"booking": {"on_timeout": "expire"}}).ask(EMPLOYEE, "book Fuji tomorrow 2-3pm")
    office.advance(minutes=119)
    office.reload(scenarios={"booking": None})
    assert "this goes ahead" in card.words
    office.advance(minutes=119)
    assert office.runs()[0].state == "AWAIT_CONFIRMATION"
    office.advance(minutes=1)
    assert office.runs()[0].state == "SUCCEEDED"


def test_old_and_new_admins_are_told(office):
    office.reload(admins=[SECOND_ADMIN, LEAD])
    assert [len(told(office, admin)) for admin in (ADMIN, SECOND_ADMIN, LEAD)] == [1, 1, 1]


def test_many_changes_are_told_briefly(office):
    desks = [{"id": f"d{number}", "kind": "desk"} for number in range(200)]
    office.reload(resources=[*office.config["resources"], *desks])
    [news] = told(office)
    assert "resources.d0.kind is now set to desk." in news
    assert "And 385 more." in news
    office.confirm(office.ask(EMPLOYEE, "book d7 tomorrow 2-3pm"))
    assert office.bookings()[0].resource_id == "d7"


def test_a_level_from_slack_yields_to_a_saved_one(office):
    office.command(ADMIN, "level booking L1")
    office.reload(scenarios={"booking": {"level": "L3"}}).say(EMPLOYEE, "book Fuji tomorrow 2-3pm")
    assert office.runs()[0].state == "SUCCEEDED"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("admins: [U0A]\ngroups:\n\tit: {}\n", "steward.yml, line 3: there is a tab"),
        ('{"timezone": "UTC",\n "admins": ["U0', "steward.yml, line 2"),
        ("admins: [U0A]\ntimezone: Mars\n", "line 2: timezone: write a time zone"),
        ("groups:\n  it: {members: [U0A], backup: laeds}\n", "line 2: groups.it.backup"),
        ("resources:\n- {id: oak}\n- {id: oak}\n", "line 3: resources.1.id: an earlier resource"),
        ("", "steward.yml is empty"),
        (None, "steward.yml is missing"),
    ],
)
def test_a_broken_file_changes_nothing_and_is_told_once_until_it_is_mended(office, text, cause):
    registry, file = office.steward.registry, office.folder / "steward.yml"
    file.unlink() if text is None else file.write_text(text)
    look(office, RETRY_LOOKS + 1)
    assert office.steward.registry is registry
    [refusal] = told(office)
    assert cause in refusal
    http = TestClient(build_web_app(office.steward, None))
    assert "not in force" in http.get("/healthz").raise_for_status().json()["config"]
    assert "steward_config_refused 1.0" in http.get("/metrics").text
    assert office.ask(EMPLOYEE, "book Fuji tomorrow 2-3pm")

    office.configure()
    look(office)
    assert "mended" in told(office)[1]
    assert http.get("/healthz").json() == {"status": "ok"}
    assert [entry.action for entry in audited(office)] == ["config.refused", "config.mended"]


def test_a_command_stores_nothing_from_a_refused_file(office):
    office.reload(resources=[{"id": "oak"}, {"id": "oak"}])
    open_steward(office.env).database.close()
    assert office.ask(EMPLOYEE, "book Fuji tomorrow 2-3pm")
    assert office.open(resources=[{"id": "oak"}]).ask(EMPLOYEE, "book oak tomorrow 4-5pm")


def test_a_file_is_left_alone_while_it_is_being_written(office):
    file = office.open().folder / "steward.yml"
    for text in ("", "timezone: UTC\n"):
        file.write_text(text)
        look(office, STEADY_LOOKS - 1)
    file.unlink()
    look(office, STEADY_LOOKS - 1)
    (draft := file.with_suffix(".swp")).write_text(json.dumps(office.config | {"currency": "EUR"}))
    draft.rename(file)
    look(office)
    assert [entry.detail["changes"] for entry in audited(office)] == [
        [{"key": "currency", "before": None, "after": "EUR"}]
    ]


def test_a_link_that_is_pointed_at_another_folder_is_followed(office):
    for name in ("USD", "EUR"):  # as Kubernetes mounts a ConfigMap
        (office.folder / name).mkdir()
        (office.folder / name / "office.yml").write_text(json.dumps(office.config | {"currency": name}))
        (office.folder / f"to-{name}").symlink_to(name)
    (office.folder / "to-USD").rename(office.folder / "data")
    (office.folder / "office.yml").symlink_to("data/office.yml")
    office.open({"STEWARD_CONFIG": str(office.folder / "office.yml")})
    (office.folder / "to-EUR").rename(office.folder / "data")
    look(office)
    assert office.steward.config.currency == "EUR"


def test_no_sql_is_run_while_the_values_stay_the_same(office):
    statements, database = [], office.steward.database
    for engine in (database.engine, database._read_engine):
        event.listen(engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    look(office, RETRY_LOOKS + 1)
    with (office.folder / "steward.yml").open("a") as file:
        file.write("\n# only a comment\n")
    look(office)
    assert statements == []


def test_a_process_whose_file_lags_tells_nothing_again(office, second):
    saves = [{"currency": "EUR"}, {"currency": "euros"}, {"currency": "TWD"}]
    for save in saves:
        office.reload(**save)
    for save in saves:
        office.configure(**save)
        second.reloader.reload()
    assert second.steward.config.currency == "TWD"
    assert len(told(office)) == len(audited(office)) == 3
    office.reload(currency="EUR")  # going back is news
    assert "currency was TWD, and is now EUR." in told(office)[3]


def test_a_process_that_alone_refuses_the_file_is_not_hidden_by_the_others(office):
    env = office.open().env
    with closing((other := Process(lambda: env, office.clock)).steward.database):
        agents = {"bot": {"token_env": "BOT_TOKEN", "scenarios": ["publish"]}}
        office.configure({"BOT_TOKEN": SECRET}, agents=agents, scenarios={"publish": {"approvers": "leads"}})
        other.reloader.reload()
        office.reload()
        for _ in range(2 * RETRY_LOOKS):
            other.reloader.look()
        assert [entry.action for entry in audited(office)] == ["config.refused", "config.changed", "config.refused"]
        env = office.env
        other.reloader.reload()
        assert "mended" in told(office)[3]


def test_a_change_while_steward_was_down_is_told_once(office):
    office.process.reloader.catch_up()
    office.confirm(office.ask(EMPLOYEE, BOARDROOM))
    assert told(office) == []
    for _ in range(2):
        office.open(scenarios={"boardroom": {"approvers": "leads"}}).process.reloader.catch_up()
    assert len(told(office)) == len(office.cards(LEAD)) == 1


def test_keys_that_need_a_restart_say_so_and_the_rest_applies(office):
    before = office.steward.config
    cloud = {"model_provider": "bedrock", "model": "eu.claude"}
    office.reload(**cloud, skills=["later"], its_key=SECRET, decisions={"sweep": "9s", "timeout": "1h"})
    decisions = before.decisions.model_copy(update={"timeout": before.decisions.timeout / 2})
    assert office.steward.config.model_dump() == before.model_copy(update={"decisions": decisions}).model_dump()
    [news] = told(office)
    assert "A change to skills, model_provider, model" in news
    assert "decisions.sweep takes effect only when Steward restarts" in news
    assert SECRET not in news


def test_a_request_keeps_its_config_and_the_next_has_the_new_one(office):
    def save_meanwhile(body):
        office.configure(model="claude-other", budget={"reply_tokens": 77}).process.reloader.reload()
        return use("get_time")

    office.say(EMPLOYEE, "ponder this", save_meanwhile, "Pondered.")
    office.say(EMPLOYEE, "and ponder that", "Pondered.")
    asked = [(body["model"] == "claude-other", body["max_tokens"]) for body in office.model.requests]
    assert asked == [(False, 8192), (False, 8192), (True, 77)]


def test_a_skill_turns_on_and_off_with_its_tools_and_pages(board):
    http = TestClient(build_web_app(board.steward, None))
    board.reload(board={"kitchen": SECRET}).say(EMPLOYEE, "ponder this", "Pondered.")
    assert "read_kitchen" in [tool["name"] for tool in board.model.requests[-1]["tools"]]
    assert http.get("/board/today").text == "Cake."
    assert "read_kitchen" not in board.reload(board=None).steward.registry.tools
    assert http.get("/board/today").status_code == 404
    assert "board.kitchen has changed. Its value is not shown." in told(board)[0]


def test_a_kind_of_request_comes_and_goes(office):
    assert submit(office.reload(requests=REQUESTS, scenarios=SCENARIOS), item="Desk", cost="9") == {}
    [card] = office.cards(LEAD)
    office.reload(requests=None)
    assert "no longer does this kind of work" in card.words
    assert office.cards() == []
    assert office.reload(requests=REQUESTS).cards() == [card]


def test_a_skill_that_fails_to_prepare_undoes_the_others_work(board):
    board.reload(resources=[], board={"burning": SECRET})
    [refusal] = told(board)
    assert "board: the skill board failed (ValueError)" in refusal
    assert SECRET not in refusal
    assert board.ask(EMPLOYEE, "book Fuji tomorrow 2-3pm")


def test_the_rooms_of_a_refused_file_are_not_remembered(board):
    with board.paused():
        board.reload(resources=[*(rooms := board.config["resources"]), {"id": "oak"}], board={"burning": "yes"})
        board.reload(resources=[*rooms, {"id": "elm"}], board=None)
    with board.steward.write() as tx:
        assert {room.id for room in in_use(stewards_context(tx))} == {"fuji", "etna", "boardroom", "elm"}


def test_a_new_agent_brings_its_token(office):
    http = TestClient(build_web_app(office.steward, None), headers={"Authorization": f"Bearer {SECRET}"})
    agents = {"bot": {"token_env": "BOT_TOKEN", "scenarios": ["publish"]}}
    office.reload(agents=agents, scenarios={"publish": {"approvers": "leads"}})
    assert "BOT_TOKEN is not set" in told(office)[0]
    assert http.get("/api/decisions").status_code == 401
    office.reload({"BOT_TOKEN": SECRET})
    assert http.get("/api/decisions").status_code == 200
    office.reload(agents=None)
    assert http.get("/api/decisions").status_code == 401


@pytest.mark.parametrize(
    "save",
    [
        {"public_url": f"https://me:{SECRET}@example.com"},
        {"public_url": f"https://example.com/?t={SECRET}"},
        {"public_url": SECRET},
        {"currency": f"“{SECRET}”"},
        {"weather": {"place": "Berlin", "key_env": SECRET}},
    ],
)
def test_no_secret_is_told_or_stored(office, save):
    [news] = told(office.reload(**save))
    assert next(iter(save)) in news
    stored = b"".join(file.read_bytes() for file in office.folder.glob("steward.db*"))
    assert b"config." in stored
    assert SECRET.encode() not in stored + news.encode()


@pytest.mark.parametrize("value", [f"*{SECRET}", f"!{SECRET}!x", f"!!int {SECRET}"])
def test_no_secret_is_told_from_a_file_that_is_no_yaml(office, value):
    (office.open().folder / "steward.yml").write_text(f"admins: [U0A]\npassword: {value}\n")
    look(office)
    [refusal] = told(office)
    assert SECRET not in refusal


@pytest.mark.slow
def test_running_processes_follow_the_file(tmp_path):
    with closing(LiveOffice(tmp_path)) as office:
        processes = office.start("run")
        office.configure(currency="EUR")
        wait_until(lambda: all("config is in force" in one.output for one in processes), "the new config")
        assert "currency is now set to EUR." in wait_until(lambda: office.posts(ADMIN).words, "word of it")
