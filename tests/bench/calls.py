"""The characters of prompt and tools, as JSON, that the model is shown in an ordinary call."""

import json
from contextlib import closing

from bot.playground.sample import EMPLOYEE
from bot.testing.office import Office

FIFTY_TOOLS = """
from bot.sdk import Arguments, ReadTool, Skill

class Page(Arguments):
    page: str

def tool(number):
    about = {"name": f"wiki_action_{number}", "description": "Do one more thing to a page of the wiki. " * 5}
    return type("Action", (ReadTool,), {**about, "arguments": Page, "read": lambda *_: None})()

skill = Skill("wiki", [tool(number) for number in range(50)])
"""


def characters(office, **config):
    office.open_shop(router=False, **config).say(EMPLOYEE, "good morning")
    request = office.model.requests[-1]
    loaded = [tool for tool in request["tools"] if not tool.get("defer_loading")]
    return len(json.dumps([request["system"], loaded], ensure_ascii=False))


def measure(folder):
    (folder / "fifty_tools.py").write_text(FIFTY_TOOLS)
    with closing(Office(folder)) as office:
        return {
            "no_search": characters(office, model_tool_search=False),
            "ordinary": characters(office, model_tool_search=True),
            "fifty_more_tools": characters(office, skills=["fifty_tools"]),
        }
