import json
import re

from bot.agent.llm.instructions import instructions_for


def test_a_tool_without_arguments_is_not_described_by_their_base_class(office):
    tools = instructions_for(office.steward.registry, office.steward.config).tools
    assert [tool["name"] for tool in tools if "description" in tool["input_schema"]] == []


def test_a_time_written_as_the_prompt_asks_fits_the_tools_schemas(office):
    instructions = instructions_for(office.steward.registry, office.steward.config)
    [example] = re.findall(r"with no offset, such as `(.*?)`", instructions.system)
    [booking] = [tool for tool in instructions.tools if tool["name"] == "create_booking"]
    assert re.search(booking["input_schema"]["properties"]["start"]["pattern"], example)
    assert "date-time" not in json.dumps(instructions.tools)
