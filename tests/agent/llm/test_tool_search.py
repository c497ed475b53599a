import json
from dataclasses import replace

import pytest
from sqlmodel import col, delete

from bot.agent.llm.instructions import MOST_CHARACTERS, instructions_for
from bot.contract.arguments import Arguments
from bot.contract.skill import Skill
from bot.contract.tools import Answer, ReadTool
from bot.playground.sample import EMPLOYEE
from bot.skills import built_in_skills
from bot.testing.model import use
from models.conversations import Message

FIRST_RELEASE = 23_704  # characters of prompt and tools
ONE_TOOL = """
from bot.sdk import Arguments, ReadTool, Skill

class Page(ReadTool):
    name, description, arguments = "{name}", "Read a page of the wiki. " * 10, Arguments

    def read(self, context, arguments): ...

skill = Skill("{name}", [Page()])
"""


class Page(Arguments):
    page: str = ""


class Wiki(ReadTool):
    arguments, untrusted = Page, False

    def __init__(self, name, description):
        self.name, self.description = name, description

    def read(self, context, arguments):
        return Answer(f"{self.name} ran")


def wiki(count):
    filler = [Wiki(f"wiki_action_{number}", "Do one more thing to a page of the wiki. " * 5) for number in range(count)]
    return Skill("wiki", [*filler[1:], Wiki("wiki_history", "List who has edited a page.")])


@pytest.fixture
def install(office, monkeypatch):
    def install(*skills, **config):
        monkeypatch.setattr("bot.cli.setup.built_in_skills", lambda: [*built_in_skills(), *skills])
        return office.open_shop(router=False, **config)

    return install


def loaded(request):
    return {tool["name"]: tool for tool in request["tools"] if not tool.get("defer_loading")}


def size(request):
    return len(json.dumps([request["system"], list(loaded(request).values())], ensure_ascii=False))


def found(office):
    return [block["tool_name"] for block in office.model.results()[0]["content"]]


@pytest.mark.parametrize("skills", [0, 1, 30])
def test_an_ordinary_call_stays_small_however_many_tools_there_are(office, install, skills):
    many = [
        Skill(f"wiki{number}", [Wiki(f"{tool.name}_{number}", tool.description) for tool in wiki(50).tools])
        for number in range(skills)
    ]
    install(*many).say(EMPLOYEE, "good morning")
    [request] = office.model.requests
    assert size(request) <= 0.6 * FIRST_RELEASE
    assert len(request["tools"]) > 50 * skills


def test_every_built_in_tool_that_is_not_rare_is_loaded_and_a_teams_few_fit_too(office, install):
    (office.folder / "handbook").mkdir()
    (office.folder / "handbook" / "leave.md").write_text("# Leave\n\nAsk your lead.")
    install(wiki(2), handbook={"path": "handbook", "embeddings": "off"}).say(EMPLOYEE, "good morning")
    usual = {tool.name for tool in office.steward.registry.tools.values() if not (tool.hidden or tool.on_demand)}
    [request] = office.model.requests
    assert loaded(request).keys() == usual | {"find_tools"}
    assert size(request) <= MOST_CHARACTERS


def test_a_teams_skills_take_no_room_from_built_in_tools(office):
    for number in range(12):
        (office.folder / f"wiki_{number}.py").write_text(ONE_TOOL.format(name=f"wiki_{number}"))
    office.open(router=False, skills=[f"wiki_{number}" for number in range(12)]).say(EMPLOYEE, "good morning")
    [request] = office.model.requests
    assert {"set_reminder", "remember", "book_best_fit", "wiki_0"} <= loaded(request).keys()
    assert "wiki_11" not in loaded(request)


@pytest.mark.parametrize(
    ("query", "first"),
    [("wiki_history", "wiki_history"), ("who edits pages", "wiki_history"), ("moving a booking", "move_booking")],
)
def test_a_tool_is_found_by_its_name_or_by_keywords(office, install, query, first):
    install(wiki(50)).say(EMPLOYEE, "have a look", use("find_tools", query=query))
    assert found(office)[0] == first


def test_a_search_changes_nothing_that_the_cache_or_thinking_rests_on(office, install):
    install(wiki(50)).say(EMPLOYEE, "who wrote it", use("find_tools", query="wiki_history"), use("wiki_history"), "Bo.")
    office.say(EMPLOYEE, "thanks a lot")
    first, *_, before, last = office.model.requests
    assert (first["system"], first["tools"]) == (last["system"], last["tools"])
    assert last["messages"][: len(before["messages"])] == before["messages"]
    assert last["messages"][1]["content"][0]["type"] == "thinking"
    assert "wiki_history ran" in office.model.results()[1]["content"]
    assert office.model.refusals == []


def test_a_search_that_finds_nothing_gives_the_names(office, install):
    install(wiki(50)).say(EMPLOYEE, "have a look", use("find_tools", query="計程車"))
    [result] = office.model.results()
    assert result["is_error"]
    assert "wiki_history" in result["content"]


def test_a_conversation_outlives_a_search_that_was_cut_off(office, install):
    install().say(EMPLOYEE, "have a look", use("find_tools", query="get_time"))
    with office.steward.write() as tx:  # which leaves the request and the call
        tx.session.exec(delete(Message).where(col(Message.id) > 2))
    assert office.say(EMPLOYEE, "are you back", "I am.").words == "I am."
    assert "Steward stopped here" in json.dumps(office.model.requests[-1]["messages"])


def test_a_conversation_outlives_a_tool_that_it_loaded(office, install):
    install(wiki(50)).say(EMPLOYEE, "have a look", use("find_tools", query="wiki_history, get_time"))
    assert install().say(EMPLOYEE, "are you back", "I am.").words == "I am."
    assert found(office) == ["get_time"]
    assert office.model.refusals == []


@pytest.mark.parametrize(
    ("config", "searches"),
    [
        ({"model_provider": "bedrock"}, False),
        ({"model_provider": "vertex"}, False),
        ({"model_provider": "vertex", "model_tool_search": True}, True),
        ({"model": "local"}, False),
        ({"model": "claude-sonnet-4-20250514"}, False),
        ({"model": "claude-haiku-4-5"}, True),
        ({"text_tool_calls": True}, False),
        ({"model_tool_search": False}, False),
    ],
)
def test_a_model_that_cannot_search_is_shown_every_tool(office, config, searches):
    instructions = instructions_for(office.steward.registry, office.steward.config.model_copy(update=config))
    assert "move_booking" in instructions.tool_names
    assert bool(instructions.deferred) == ("find_tools" in instructions.tool_names) == searches


def test_a_teams_own_find_tools_is_still_its_own(office, install):
    install(replace(wiki(1), tools=[Wiki("find_tools", "Find a drill.")])).say(EMPLOYEE, "a drill", use("find_tools"))
    assert office.model.results()[0]["content"] == '"find_tools ran"'


def test_the_model_knows_the_skills_that_are_on_and_the_commands(office, install):
    install(wiki(1)).say(EMPLOYEE, "how do I use the commands", use("get_help"))
    system = office.model.requests[0]["system"][0]["text"]
    assert all(word in system for word in ("refunds", "wiki", "pending"))
    assert "weather" not in system
    assert "/steward pending" in office.model.results()[0]["content"]
    assert "/steward stop" not in office.model.results()[0]["content"]
