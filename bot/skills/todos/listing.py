"""Shows to-dos: on request, as a choice between several matches, in App Home and in the briefing."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Literal

from pydantic import Field

from bot.sdk import (
    Answer,
    Arguments,
    Button,
    Call,
    Context,
    Day,
    Fact,
    Line,
    Notice,
    OpenForm,
    Part,
    ReadTool,
    plural,
    t,
)
from bot.skills.todos import queries
from models.todos import Todo

PAGE_SIZE, SECTION_SIZE = 20, 8
LABELS = {"complete_todo": t("Done"), "delete_todo": t("Delete"), "change_todo": t("Change")}
ADD = Button(t("Add a to-do"), OpenForm("add_todo"))


class TodoQuery(Arguments):
    done: bool = Field(default=False, description="List those that are done instead.")
    skip: int = Field(default=0, ge=0, description="How many to leave out, to see the rest of a long list.")


class ListTodos(ReadTool[TodoQuery]):
    """List the person's own open to-dos with their ids, soonest due first. Nobody else's can be seen."""

    name = "list_todos"
    arguments = TodoQuery
    untrusted = False
    private = True

    def read(self, context: Context, arguments: TodoQuery) -> Answer:
        found = queries.done_todos(context) if arguments.done else queries.open_todos(context)
        listed = found[arguments.skip : arguments.skip + PAGE_SIZE]
        data = {"todos": [queries.as_data(todo) for todo in listed], "total": len(found)}
        return Answer(data, _page(context, found, arguments, PAGE_SIZE))


class Choice(Arguments):
    tool: Literal["complete_todo", "delete_todo", "change_todo"]
    words: str
    change: dict[str, str] = Field(default_factory=dict)


# It is a tool, and not a reply from the router, so that the choices go by direct message wherever the person asked.
class ChooseTodo(ReadTool[Choice]):
    """Offer the open to-dos that hold some words."""

    name = "choose_todo"
    arguments = Choice
    untrusted = False
    private = True
    hidden = True

    def read(self, context: Context, arguments: Choice) -> Answer:
        found, lines = queries.matching(context, arguments.words)[:PAGE_SIZE], []
        for todo in found:
            call = Call(arguments.tool, {**arguments.change, "todo_id": todo.id})
            lines.append(Line(_as_text(context, todo), [Button(LABELS[call.tool], call)]))
        due = [Fact(t("Due"), Day(date.fromisoformat(day)))] if (day := arguments.change.get("due")) else []
        question = Notice(t("Which to-do do you mean?"), facts=due, lines=lines)
        return Answer([queries.as_data(todo) for todo in found], question)


def home(context: Context) -> Iterator[Notice]:
    yield _page(context, queries.open_todos(context), TodoQuery(), SECTION_SIZE, t("Your to-dos"))


def briefing(context: Context) -> Iterator[Notice]:
    if found := queries.open_todos(context):
        yield _page(context, found, TodoQuery(), SECTION_SIZE)


def _as_text(context: Context, todo: Todo) -> Part:
    today = context.local_now.date()
    if todo.due is None or todo.done_at:
        return todo.text
    if todo.due == today:
        return t("{text} (due today)", text=todo.text)
    if todo.due < today:
        return t("{text} (overdue since {day})", text=todo.text, day=Day(todo.due))
    return t("{text} (due {day})", text=todo.text, day=Day(todo.due))


def _page(context: Context, found: Sequence[Todo], query: TodoQuery, size: int, title: Part | None = None) -> Notice:
    end = query.skip + size
    lines = [Line(_as_text(context, todo), [] if query.done else _buttons(todo)) for todo in found[query.skip : end]]
    more = Button(t("Show more"), Call(ListTodos.name, {"done": query.done, "skip": end}))
    buttons = [more, ADD] if len(found) > end else [ADD]
    return Notice(_heading(len(found), query.done), title=title, lines=lines, buttons=buttons)


def _buttons(todo: Todo) -> list[Button]:
    which = {"todo_id": todo.id}
    return [
        Button(t("Done"), Call("complete_todo", which)),
        Button(t("Change"), OpenForm("edit_todo", which)),
        Button(t("Delete"), Call("delete_todo", which)),
    ]


def _heading(count: int, done: bool) -> Part:
    if done:
        return plural("You have finished {count} to-do.", "You have finished {count} to-dos.", count)
    if not count:
        return t("Your to-do list is empty.")
    return plural("You have {count} open to-do.", "You have {count} open to-dos.", count)
