from bot.agent.llm.instructions import instructions_for


def test_a_tool_without_arguments_is_not_described_by_their_base_class(office):
    tools = instructions_for(office.steward.registry, office.steward.config).tools
    assert [tool["name"] for tool in tools if "description" in tool["input_schema"]] == []
