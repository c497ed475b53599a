"""Asking which to-do is meant. It is a tool, so that the choices go by direct message wherever the person asked."""

from typing import Literal

from pydantic import Field

from bot.sdk import Answer, Arguments, Button, Call, Context, Line, Notice, ReadTool, t
from bot.skills.todos import listing, queries

LABELS = {"complete_todo": t("Done"), "delete_todo": t("Delete"), "change_todo": t("Change")}


class Choice(Arguments):
    tool: Literal["complete_todo", "delete_todo", "change_todo"]
    words: str
    change: dict[str, str] = Field(default_factory=dict)


class ChooseTodo(ReadTool[Choice]):
    """Offer the open to-dos that hold some words."""

    name = "choose_todo"
    arguments = Choice
    untrusted = False
    private = True
    hidden = True

    def read(self, context: Context, arguments: Choice) -> Answer:
        found, tool = queries.saying(context, arguments.words)[: listing.IN_A_LIST], arguments.tool
        lines = [
            Line(
                listing.worded(context, todo),
                [Button(LABELS[tool], Call(tool, {**arguments.change, "todo_id": todo.id}))],
            )
            for todo in found
        ]
        return Answer([queries.described(todo) for todo in found], Notice(t("Which to-do do you mean?"), lines=lines))
