"""Recognises ordinary requests about to-dos without the model.

Each language pairs its sentences with the tool that they call. A sentence may capture an `item`, `when` it is due, its
`new` text, and the name of the `list`. An item in quotes or after a colon is captured `as_is`, and may hold any words.
"""

import re
from datetime import date

from bot.sdk import Call, Context, Notice, t
from bot.sdk.text import bare, read_when
from bot.skills.todos import queries
from bot.skills.todos.due import split_due
from bot.skills.todos.listing import ChooseTodo
from bot.skills.todos.phrases import chinese, english

QUOTED = re.compile(r"[\"“「『]([^\"“”「」『』]+)[\"”」』]")


def understand(context: Context, message: str) -> Call | Notice | None:
    text = bare(message)
    for tool, sentence in (*english.SENTENCES, *chinese.SENTENCES):
        if match := re.fullmatch(sentence, text, re.IGNORECASE):
            return _answer(context, tool, {name: words for name, words in match.groupdict().items() if words})
    return None


def _answer(context: Context, tool: str, groups: dict[str, str]) -> Call | Notice | None:
    if any(_is_ambiguous(groups[name]) for name in ("item", "topic", "new") if name in groups):
        return None
    if tool == "list_todos":
        return Call(tool)
    due = _day(context, groups["when"]) if "when" in groups else None
    if "when" in groups and due is None:
        return None
    item = _unquoted(groups.get("as_is") or groups["item"])
    if tool != "add_todo":
        change = {"text": _unquoted(groups["new"])} if "new" in groups else {"due": due.isoformat()} if due else {}
        return _call_on_match(context, tool, item, change, "list" in groups)
    if due is None:
        item, due = split_due(context, item)
    return Call(tool, {"text": item, "due": due.isoformat()} if due else {"text": item})


def _call_on_match(
    context: Context, tool: str, item: str, change: dict[str, str], names_list: bool
) -> Call | Notice | None:
    """Return a call on the one to-do that matches `item`, or a choice if several do.

    If none does, say so only if the message named the list, as it may otherwise be about something else.
    """
    found = queries.matching(context, item)
    if not found:
        return Notice(t("No open to-do of yours says “{text}”.", text=item)) if names_list else None
    if len(found) == 1:
        return Call(tool, {"todo_id": found[0].id, **change})
    return Call(ChooseTodo.name, {"tool": tool, "words": item, "change": change})


def _is_ambiguous(words: str) -> bool:
    doubt = re.search(f"{english.AMBIGUOUS}|{chinese.AMBIGUOUS}", words, re.IGNORECASE)
    return doubt is not None and not QUOTED.fullmatch(words)


def _unquoted(words: str) -> str:
    return quoted[1] if (quoted := QUOTED.fullmatch(words)) else words


def _day(context: Context, words: str) -> date | None:
    """Return the day that the words name. Return None if they name a time too, as a to-do has no hour."""
    when = read_when(words, context.local_now)
    return when.day if when and not (when.start or when.length) else None
