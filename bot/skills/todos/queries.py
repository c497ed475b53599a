"""Database queries for to-dos. Each is limited to the actor's own."""

import re
from collections.abc import Sequence
from typing import Any

from sqlmodel import col, delete, select

from bot.sdk import Context, Refusal, t
from models.todos import Todo


def find(context: Context, todo_id: str) -> Todo:
    """Return the actor's to-do with this id, or raise `Refusal`."""
    todo = context.session.get(Todo, todo_id.upper())
    if todo is None or todo.user_id != context.actor.id:
        raise Refusal(t("That to-do is not on your list."), field="todo_id")
    return todo


def open_todos(context: Context) -> Sequence[Todo]:
    """Return the open to-dos, soonest due first."""
    query = select(Todo).where(Todo.user_id == context.actor.id, col(Todo.done_at).is_(None))
    return context.session.exec(query.order_by(col(Todo.due).nulls_last(), col(Todo.position))).all()


def done_todos(context: Context) -> Sequence[Todo]:
    """Return the finished to-dos, most recent first."""
    query = select(Todo).where(Todo.user_id == context.actor.id, col(Todo.done_at).is_not(None))
    return context.session.exec(query.order_by(col(Todo.done_at).desc(), col(Todo.position))).all()


def matching(context: Context, words: str) -> list[Todo]:
    """Return the open to-dos whose text equals the words, or else those that contain them as whole words."""
    found, words = open_todos(context), words.casefold()
    within = re.compile(rf"(?<![a-z0-9]){re.escape(words.removeprefix('the '))}(?![a-z0-9])")
    exact = [todo for todo in found if todo.text.casefold() == words]
    return exact or [todo for todo in found if within.search(todo.text.casefold())]


def erase(context: Context) -> int:
    """Delete all of the actor's to-dos, and return how many there were."""
    return context.session.exec(delete(Todo).where(col(Todo.user_id) == context.actor.id)).rowcount


def as_data(todo: Todo) -> dict[str, Any]:
    """Return the to-do as the model and a receipt's `data` get it."""
    return {"todo_id": todo.id, "text": todo.text, "due": todo.due and todo.due.isoformat(), "done": bool(todo.done_at)}
