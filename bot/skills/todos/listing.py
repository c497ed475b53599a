"""Showing to-dos: on request, in App Home and in the briefing."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from bot.sdk import Answer, Arguments, Button, Call, Context, Day, Line, Notice, OpenForm, Part, ReadTool, plural, t
from bot.skills.todos import queries
from models.todos import Todo

IN_A_LIST, IN_A_SECTION = 20, 8
ADD = Button(t("Add a to-do"), OpenForm("add_todo"))


class Which(Arguments):
    done: bool = Field(default=False, description="List those that are done instead.")
    skip: int = Field(default=0, ge=0, description="How many to leave out, to see the rest of a long list.")


class ListTodos(ReadTool[Which]):
    """List the person's own open to-dos with their ids, soonest due first. Nobody else's can be seen."""

    name = "list_todos"
    arguments = Which
    untrusted = False
    private = True

    def read(self, context: Context, arguments: Which) -> Answer:
        found = queries.finished(context) if arguments.done else queries.open_todos(context)
        listed = found[arguments.skip : arguments.skip + IN_A_LIST]
        data = {"todos": [queries.described(todo) for todo in listed], "total": len(found)}
        return Answer(data, _page(context, found, arguments, IN_A_LIST))


def home(context: Context) -> Iterator[Notice]:
    yield _page(context, queries.open_todos(context), Which(), IN_A_SECTION, t("Your to-dos"))


def briefing(context: Context) -> Iterator[Notice]:
    if found := queries.open_todos(context):
        yield _page(context, found, Which(), IN_A_SECTION)


def worded(context: Context, todo: Todo) -> Part:
    today = context.local_now.date()
    if todo.due is None or todo.done_at:
        return todo.text
    if todo.due == today:
        return t("{text} (due today)", text=todo.text)
    if todo.due < today:
        return t("{text} (overdue since {day})", text=todo.text, day=Day(todo.due))
    return t("{text} (due {day})", text=todo.text, day=Day(todo.due))


def _page(context: Context, found: Sequence[Todo], which: Which, size: int, title: Part | None = None) -> Notice:
    end = which.skip + size
    lines = [
        Line(
            worded(context, todo),
            [] if which.done else [Button(t("Done"), Call("complete_todo", {"todo_id": todo.id}))],
        )
        for todo in found[which.skip : end]
    ]
    more = Button(t("Show more"), Call(ListTodos.name, {"done": which.done, "skip": end}))
    buttons = [more, ADD] if len(found) > end else [ADD]
    return Notice(_count(len(found), which.done), title=title, lines=lines, buttons=buttons)


def _count(count: int, done: bool) -> Part:
    if done:
        return plural("You have finished {count} to-do.", "You have finished {count} to-dos.", count)
    if not count:
        return t("Your to-do list is empty.")
    return plural("You have {count} open to-do.", "You have {count} open to-dos.", count)
