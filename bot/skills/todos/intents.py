"""Guesses at loosely worded requests about to-dos. `intents.toml` has the examples of each kind."""

import re
from functools import partial
from itertools import pairwise
from pathlib import Path

from bot.sdk import Button, Call, Context, Guess, Intent, Notice, OpenForm, t
from bot.sdk.text import after_opening, find_when, simplified
from bot.skills.todos import queries
from bot.skills.todos.due import split_due
from bot.skills.todos.listing import ChooseTodo
from bot.skills.todos.phrases import QUOTED

THE_LIST = re.compile(
    r"(?:\b(?:to|on|onto|in|into|as) )?(?:\b(?:my|the|our|an?|today's) )?(?:\b(?:new|current|daily|work) )?"
    r"\b(?:list of (?:\w+ ){0,4}?(?:to (?:do|\w+)|tasks|chores|errands|to-?dos|things)"
    r"|(?:to[- ]?do|tasks?|chores?|errands?|action)(?:'?s)?[- ](?:list|item)s?|to-?do'?s?"
    r"|(?<=my )(?:to do'?s?|tasks|chores)|(?<=my |he )list|(?<=a )task|(?<=new )task)\b"
    r"|[到进進入在]?(?:我的?)?(?:待[办辦](?:事[项項])?(?:清[单單]|列表)?|任[务務](?:清[单單]|列表)?|清[单單])(?:[里裡裏]面?|中|上)?",
    re.IGNORECASE,
)
LEAD_INS = (
    r"(?:remember|remind(?:er)?|don'?t (?:let me )?forget|make sure|one more(?: thing)?|another(?: one)?|task(?=:))\b"
    r"|[记記]得|[别別]忘[了记記]|提醒我?|[把将將]"
)
ADDING = (
    r"(?:add|(?:put|jot|note|write|take)(?: it| this| that)? down|make a note|note(?: to self)?|create|new)\b"
    r"|(?:新增|添加|增加|加(?![班油快密薪强強热熱])上?|新建|[记記](?![账帳])[下录錄]?)(?:一?[个個条條项項笔筆下])?"
)
PUTTING = r"(?:put|place|stick|pop|chuck|throw|include|insert|write|jot|get)\b"  # only where the list follows
LEFT_OVER = re.compile(
    r"(?:^| )(?:(?:needs?|has|have|should) (?:to )?(?:be |go)?(?:put|added)?|(?:be |is )?added|down|as well|too"
    r"|(?:(?:can you|please|so) )?(?:add|put|stick|pop) (?:it|that|this)|so i don'?t forget)$"
    r"|[,，]?(?:[帮幫]我)?(?:添加|新增|加|[记記]|放|[写寫]|列)(?:一下|下[来來])?$",
    re.IGNORECASE,
)
NOTHING_NAMED = re.compile(r"|it|this|that|something|(?:an? )?(?:item|thing|task)|[东東]西|一?件事", re.IGNORECASE)
COMMON = frozenset(
    {"the", "and", "for", "with", "from", "off", "list", "that", "this", "done", "todo", "task", "you", "can", "one"}
)
STEM = 4  # letters


def add(context: Context, message: str) -> Guess:
    if quoted := QUOTED.search(message):
        item, due = quoted[1], find_when(message.replace(quoted[0], " "), context.local_now).when.day
    else:
        item, due = split_due(context, _item(message))
    arguments = {"due": due.isoformat()} if due else {}
    if NOTHING_NAMED.fullmatch(item):
        button = Button(t("Add a to-do"), OpenForm("add_todo", arguments))
        return Guess("add_todo", arguments, Notice(t("What should I add to your to-dos?"), buttons=[button]))
    return Guess("add_todo", {"text": item, **arguments})


def _item(message: str) -> str:
    """Return the words of the to-do: the longest stretch of the message that is not about the list itself."""
    *before, last = THE_LIST.split(message.rpartition("\n")[2] if _asks_only(message) else message)
    pieces = [after_opening(piece, f"{ADDING}|{PUTTING}", LEAD_INS) for piece in before]
    pieces.append(last[1:].strip() if last.startswith((":", "：")) else after_opening(last, ADDING, LEAD_INS))
    return max((LEFT_OVER.sub("", piece).rstrip(" ,，") for piece in pieces), key=len)


def _asks_only(message: str) -> bool:
    first, _, answer = message.partition("\n")
    return bool(answer and NOTHING_NAMED.fullmatch(_item(first)))


def on_one(tool: str, context: Context, message: str) -> Guess:
    """Return a guess about the open to-do that shares most words with the message, or else a choice."""
    found = find_when(message, context.local_now)
    change = {"due": found.when.day.isoformat()} if tool == "change_todo" and found.when.day else {}
    said, todos = _stems(THE_LIST.sub(" ", message)), queries.open_todos(context)
    shared = {todo.id: len(said & _stems(todo.text)) for todo in todos}
    best = [todo_id for todo_id, count in shared.items() if count == max(shared.values()) > 0]
    if not todos:
        return Guess(tool, change, Notice(t("Your to-do list is empty."), private=True))
    if tool == "change_todo" and not change:
        return Guess(tool, question=Call("list_todos"))  # where each has a button to change it
    if len(best) == 1:
        return Guess(tool, {"todo_id": best[0], **change})
    return Guess(tool, change, Call(ChooseTodo.name, {"tool": tool, "words": "", "change": change}))


def _stems(text: str) -> set[str]:
    words = {word[:STEM] for word in re.findall(r"[a-z\d]{3,}", text.lower()) if word not in COMMON}
    return words | {"".join(pair) for run in re.findall("[\u3400-\u9fff]+", simplified(text)) for pair in pairwise(run)}


INTENTS = Intent.read(
    Path(__file__).with_name("intents.toml"),
    add_todo=add,
    **{tool: partial(on_one, tool) for tool in ("complete_todo", "delete_todo", "change_todo")},
)
