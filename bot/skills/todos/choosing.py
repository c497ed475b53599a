"""Asking which to-do is meant. It is a tool, so that the choices go by direct message wherever the person asked."""

from typing import Literal

from pydantic import Field

from bot.locale import t
from bot.skills.todos import listing, todos
from bot.workflow.arguments import Arguments
from bot.workflow.context import Context
from bot.workflow.contract import Answer, ReadTool
from bot.workflow.notices import Button, Call, Line, Notice

LABELS = {"complete_todo": t("Done"), "delete_todo": t("Delete"), "change_todo": t("Change")}


class Choice(Arguments):
    tool: Literal["complete_todo", "delete_todo", "change_todo"]
    words: str
    change: dict[str, str] = Field(default_factory=dict)


class ChooseTodo(ReadTool[Choice]):
    """Offer the open to-dos that hold some words."""

    name = "choose_todo"
    arguments = Choice
    private = True
    hidden = True

    def read(self, context: Context, arguments: Choice) -> Answer:
        found, tool = todos.saying(context, arguments.words)[: listing.IN_A_LIST], arguments.tool
        lines = [
            Line(
                listing.worded(context, todo),
                [Button(LABELS[tool], Call(tool, {**arguments.change, "todo_id": todo.id}))],
            )
            for todo in found
        ]
        return Answer([todos.described(todo) for todo in found], Notice(t("Which to-do do you mean?"), lines=lines))
