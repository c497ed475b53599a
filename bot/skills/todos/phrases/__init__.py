"""Answers ordinary requests about to-dos with no model."""

import re
from datetime import date

from bot.sdk import Call, Context, Notice, t
from bot.sdk.text import bare, read_when
from bot.skills.todos import queries
from bot.skills.todos.choosing import ChooseTodo
from bot.skills.todos.phrases import chinese, english
from bot.skills.todos.phrases.wording import Aim

QUOTED = re.compile(r"[\"“「『]([^\"“”「」『』]+)[\"”」』]")
TOOLS = {Aim.COMPLETE: "complete_todo", Aim.DELETE: "delete_todo", Aim.CHANGE: "change_todo"}


def understand(context: Context, message: str) -> Call | Notice | None:
    text = bare(message)
    for aim, sentence in (*english.SENTENCES, *chinese.SENTENCES):
        if match := re.fullmatch(sentence, text, re.IGNORECASE):
            return _answer(context, aim, {name: words for name, words in match.groupdict().items() if words})
    return None


def _answer(context: Context, aim: Aim, said: dict[str, str]) -> Call | Notice | None:
    if aim is not Aim.NOTE and any(_is_doubtful(said[name]) for name in ("item", "topic", "new") if name in said):
        return None
    if aim is Aim.LIST:
        return Call("list_todos")
    due = _day(context, said["when"]) if "when" in said else None
    if "when" in said and due is None:
        return None
    item = _unquoted(said["item"])
    if aim in TOOLS:
        change = {"text": _unquoted(said["new"])} if "new" in said else {"due": due.isoformat()} if due else {}
        return _for_one(context, aim, item, change, "list" in said)
    if due is None:
        item, due = _with_day(context, item)
    return Call("add_todo", {"text": item, "due": due.isoformat()} if due else {"text": item})


def _for_one(context: Context, aim: Aim, item: str, change: dict[str, str], names_list: bool) -> Call | Notice | None:
    tool, found = TOOLS[aim], queries.saying(context, item)
    if not found:
        return Notice(t("No open to-do of yours says “{text}”.", text=item)) if names_list else None
    if len(found) == 1:
        return Call(tool, {"todo_id": found[0].id, **change})
    return Call(ChooseTodo.name, {"tool": tool, "words": item, "change": change})


def _is_doubtful(words: str) -> bool:
    doubt = re.search(f"{english.DOUBTFUL}|{chinese.DOUBTFUL}", words, re.IGNORECASE)
    return doubt is not None and not QUOTED.fullmatch(words)


def _unquoted(words: str) -> str:
    return quoted[1] if (quoted := QUOTED.fullmatch(words)) else words


def _day(context: Context, words: str) -> date | None:
    """A to-do has no hour, so words that name one are no due day."""
    when = read_when(words, context.local_now)
    return when.day if when and not (when.start or when.length) else None


def _with_day(context: Context, item: str) -> tuple[str, date | None]:
    for shape in (english.DUE, chinese.DUE):
        match = re.fullmatch(shape, item, re.IGNORECASE)
        if match and not re.fullmatch(english.DANGLING, match["item"]) and (day := _day(context, match["when"])):
            return match["item"], day
    return item, None
