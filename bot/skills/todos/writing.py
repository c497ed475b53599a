"""The tools that add, change, complete and delete a to-do."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Annotated, Any, TypeVar

from pydantic import Field
from sqlmodel import func, select

from bot.sdk import (
    Arguments,
    Context,
    Day,
    Effect,
    Fact,
    FormField,
    Level,
    OnTimeout,
    Part,
    Proposal,
    Receipt,
    Refusal,
    Scenario,
    WriteTool,
    t,
)
from bot.skills.todos import queries
from models.todos import Todo

A = TypeVar("A", bound=Arguments)

TODO_SCENARIO = Scenario("todo", Effect.REVERSIBLE, Level.L4)
DELETE_SCENARIO = Scenario("todo-delete", Effect.IRREVERSIBLE, on_timeout=OnTimeout.EXPIRE)

TodoText = Annotated[str, Field(min_length=1, max_length=500)]


class NewTodo(Arguments):
    text: TodoText = Field(description="What is to be done, in the person's words.")
    due: date | None = Field(None, description="Only if the person named a day.")


class OneTodo(Arguments):
    todo_id: str = Field(description="From list_todos.")


class Change(OneTodo):
    text: TodoText | None = Field(None, description="The new wording.")
    due: date | None = Field(None, description="The new due day.")
    clear_due: bool = Field(False, description="Take the due day away.")
    reopen: bool = Field(False, description="Put one that is done back on the list.")


class TodoTool(WriteTool[A]):
    scenario = TODO_SCENARIO.name
    effect = Effect.REVERSIBLE
    editable = False
    private = True


class AddTodo(TodoTool[NewTodo]):
    """Add one item to the person's own to-do list. It sends no message: for that, use set_reminder."""

    name = "add_todo"
    arguments = NewTodo
    editable = True
    form_title = t("To-do")

    def propose(self, context: Context, arguments: NewTodo) -> Proposal[NewTodo]:
        recommendation = t("Add “{text}” to your to-dos", text=arguments.text)
        return _proposal(arguments, t("Add this to-do?"), recommendation, _due_facts(arguments.due))

    def commit(self, context: Context, proposal: Proposal[NewTodo]) -> Receipt:
        last = context.session.exec(select(func.max(Todo.position)).where(Todo.user_id == context.actor.id)).one()
        todo = Todo(**proposal.arguments.model_dump(), user_id=context.actor.id, position=(last or 0) + 1)
        context.session.add(todo)
        text = t("Added to your to-dos: {text}", text=todo.text)
        return Receipt(text=text, data=queries.as_data(todo), facts=_due_facts(todo.due))

    def undo(self, context: Context, receipt: Receipt) -> None:
        context.session.delete(_find_unchanged(context, receipt))

    def fields(self, context: Context, values: Mapping[str, Any]) -> Sequence[FormField]:
        return _fields(values)


class ChangeTodo(TodoTool[Change]):
    """Reword one of the person's to-dos, change its due day, or reopen it. What is left out stays as it is."""

    name = "change_todo"
    arguments = Change
    on_demand = True

    def propose(self, context: Context, arguments: Change) -> Proposal[Change]:
        todo = queries.find(context, arguments.todo_id)
        if arguments.due and arguments.clear_due:
            raise Refusal(t("Give a new due day or take it away, not both."), field="due")
        text, due = _after_change(todo, arguments)
        if (text, due) == (todo.text, todo.due) and not (arguments.reopen and todo.done_at):
            raise Refusal(t("That would leave the to-do as it is."))
        reopened = [Fact(t("Status"), t("Not done"))] if arguments.reopen else []
        recommendation = t("Change the to-do “{text}”", text=todo.text)
        facts = [Fact(t("What to do"), text), Fact(t("Due"), Day(due) if due else t("No due day")), *reopened]
        return _proposal(arguments, t("Change this to-do?"), recommendation, facts)

    def commit(self, context: Context, proposal: Proposal[Change]) -> Receipt:
        todo = queries.find(context, proposal.arguments.todo_id)
        before = queries.as_data(todo)
        todo.text, todo.due = _after_change(todo, proposal.arguments)
        if proposal.arguments.reopen:
            todo.done_at = None
        text = t("The to-do is now: {text}", text=todo.text)
        return Receipt(text=text, data=queries.as_data(todo) | {"before": before}, facts=_due_facts(todo.due))

    def undo(self, context: Context, receipt: Receipt) -> None:
        todo, before = _find_unchanged(context, receipt), receipt.data["before"]
        todo.text, todo.due = before["text"], date.fromisoformat(before["due"]) if before["due"] else None
        if before["done"]:
            todo.done_at = todo.done_at or context.now


class EditTodo(ChangeTodo):
    """Change a to-do by its form, where an empty due day means none."""

    name = "edit_todo"
    hidden = True
    form_title = t("To-do")

    def propose(self, context: Context, arguments: Change) -> Proposal[Change]:
        return super().propose(context, arguments.model_copy(update={"clear_due": arguments.due is None}))

    def fields(self, context: Context, values: Mapping[str, Any]) -> Sequence[FormField]:
        return _fields(queries.as_data(queries.find(context, values["todo_id"])))  # the button may be an old one


class CompleteTodo(TodoTool[OneTodo]):
    """Mark one of the person's to-dos as done."""

    name = "complete_todo"
    arguments = OneTodo
    on_demand = True

    def propose(self, context: Context, arguments: OneTodo) -> Proposal[OneTodo]:
        recommendation = t("Mark “{text}” as done", text=_find_open(context, arguments).text)
        return _proposal(arguments, t("Mark this to-do as done?"), recommendation)

    def commit(self, context: Context, proposal: Proposal[OneTodo]) -> Receipt:
        todo = _find_open(context, proposal.arguments)
        todo.done_at = context.now
        return Receipt(text=t("Marked as done: {text}", text=todo.text), data=queries.as_data(todo))

    def undo(self, context: Context, receipt: Receipt) -> None:
        _find_unchanged(context, receipt).done_at = None


class DeleteTodo(TodoTool[OneTodo]):
    """Delete one of the person's to-dos for good. If they have done it, use complete_todo instead."""

    name = "delete_todo"
    arguments = OneTodo
    on_demand = True
    scenario = DELETE_SCENARIO.name
    effect = Effect.IRREVERSIBLE
    approve_label = t("Delete")

    def propose(self, context: Context, arguments: OneTodo) -> Proposal[OneTodo]:
        recommendation = t("Delete “{text}” for good", text=queries.find(context, arguments.todo_id).text)
        return _proposal(arguments, t("Delete this to-do?"), recommendation)

    def commit(self, context: Context, proposal: Proposal[OneTodo]) -> Receipt:
        if self.propose(context, proposal.arguments).recommendation != proposal.recommendation:
            raise Refusal(t("The to-do has changed since."))
        todo = queries.find(context, proposal.arguments.todo_id)
        context.session.delete(todo)
        return Receipt(text=t("Deleted from your to-dos: {text}", text=todo.text), data={"todo_id": todo.id})


def _proposal(arguments: A, question: Part, recommendation: Part, facts: Sequence[Fact] = ()) -> Proposal[A]:
    impact = t("Until this is decided, your to-do list stays as it is.")
    return Proposal(arguments=arguments, question=question, recommendation=recommendation, impact=impact, facts=facts)


def _fields(values: Mapping[str, Any]) -> list[FormField]:
    return [
        FormField("text", t("What to do"), "text", values.get("text")),
        FormField("due", t("Due"), "day", values.get("due"), optional=True),
    ]


def _due_facts(day: date | None) -> list[Fact]:
    return [Fact(t("Due"), Day(day))] if day else []


def _after_change(todo: Todo, change: Change) -> tuple[str, date | None]:
    """Return the text and the due day that the to-do would have after the change."""
    return change.text or todo.text, None if change.clear_due else change.due or todo.due


def _find_open(context: Context, arguments: OneTodo) -> Todo:
    todo = queries.find(context, arguments.todo_id)
    if todo.done_at:
        raise Refusal(t("That to-do is done already."))
    return todo


def _find_unchanged(context: Context, receipt: Receipt) -> Todo:
    """Return the receipt's to-do. Raise `Refusal` if it has changed since, so that an undo loses nothing."""
    todo = queries.find(context, receipt.data["todo_id"])
    if any(receipt.data[name] != value for name, value in queries.as_data(todo).items()):
        raise Refusal(t("The to-do has changed since."))
    return todo
