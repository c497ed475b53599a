"""Finding to-dos. Every query here is for the actor's own, whoever the actor is."""

import re
from collections.abc import Sequence
from typing import Any

from sqlmodel import col, delete, select

from bot.sdk import Context, Refusal, t
from models.todos import Todo


def find(context: Context, todo_id: str) -> Todo:
    todo = context.session.get(Todo, todo_id.upper())
    if todo is None or todo.user_id != context.actor.id:
        raise Refusal(t("That to-do is not on your list."), field="todo_id")
    return todo


def open_todos(context: Context) -> Sequence[Todo]:
    """What is due soonest comes first."""
    query = select(Todo).where(Todo.user_id == context.actor.id, col(Todo.done_at).is_(None))
    return context.session.exec(query.order_by(col(Todo.due).nulls_last(), col(Todo.position))).all()


def finished(context: Context) -> Sequence[Todo]:
    """Latest first."""
    query = select(Todo).where(Todo.user_id == context.actor.id, col(Todo.done_at).is_not(None))
    return context.session.exec(query.order_by(col(Todo.done_at).desc(), col(Todo.position))).all()


def saying(context: Context, words: str) -> list[Todo]:
    """The open ones that say just this, or else those that hold it. An English word must stand whole."""
    found, words = open_todos(context), words.casefold()
    within = re.compile(rf"(?<![a-z0-9]){re.escape(words.removeprefix('the '))}(?![a-z0-9])")
    exact = [todo for todo in found if todo.text.casefold() == words]
    return exact or [todo for todo in found if within.search(todo.text.casefold())]


def erase(context: Context) -> int:
    return context.session.exec(delete(Todo).where(col(Todo.user_id) == context.actor.id)).rowcount


def described(todo: Todo) -> dict[str, Any]:
    return {"todo_id": todo.id, "text": todo.text, "due": todo.due and todo.due.isoformat(), "done": bool(todo.done_at)}
