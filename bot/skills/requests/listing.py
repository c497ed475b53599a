"""Offers the office's kinds of request: by `/steward request`, on being asked, and in App Home."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from bot.sdk import Button, Context, Line, Notice, OpenForm, Refusal, t
from bot.sdk.text import bare, normalized, simplified
from bot.skills.requests.settings import Kind, kinds_of, title_of, tool_name

ASKS_FOR_THE_LIST = re.compile(
    r"(?:(?:make|submit|start|open) )?(?:a new|a|new) request|what (?:requests )?can i request|request forms?"
    r"|(?:我[要想])?(?:新增|新建|提出|提交|发起)申请|(?:我?可以|我?能)申请(?:什么|哪些)",
    re.IGNORECASE,
)


def command(context: Context, words: list[str]) -> Notice | OpenForm:
    if not words:
        return _list(context)
    wanted = " ".join(words)
    name = next((name for name, kind in kinds_of(context).items() if plain(wanted) in names_for(name, kind)), None)
    if name is None:
        return replace(_list(context), title=t("There is no request called “{name}”.", name=wanted))
    return form_of(context, name, {})


def form_of(context: Context, name: str, values: Mapping[str, str]) -> OpenForm:
    """Return what opens a kind's form, or refuse someone who could not submit it."""
    if not context.rules(name).may_ask(context.actor.id):
        raise Refusal(t("You may not ask for this."))
    return OpenForm(tool_name(name), values)


def understand(context: Context, message: str) -> Notice | None:
    return _list(context) if ASKS_FOR_THE_LIST.fullmatch(simplified(bare(message))) else None


def home(context: Context) -> Iterator[Notice]:
    if kinds := _open_to_actor(context):
        buttons = [Button(title_of(name, kind), OpenForm(tool_name(name))) for name, kind in kinds.items()]
        yield Notice("", title=t("Make a request"), buttons=buttons)


def plain(words: str) -> str:
    """Return a name as it is compared, whatever its case, its script and what stands between its words."""
    return normalized(simplified(words).casefold().replace("-", " ").replace("_", " "))


def names_for(name: str, kind: Kind) -> list[str]:
    """Return what people call a kind, which is its name and its title, less any word for "request"."""
    called = [plain(name), plain(title_of(name, kind))]
    short = [one.removesuffix(" request").removesuffix("申请").strip() for one in called]
    return list(dict.fromkeys(filter(None, [*short, *called])))


def _list(context: Context) -> Notice:
    lines = []
    for name, kind in _open_to_actor(context).items():
        title = title_of(name, kind)
        text = t("{label}: {value}", label=title, value=kind.description) if kind.description else title
        lines.append(Line(text, [Button(title, OpenForm(tool_name(name)))]))
    return Notice(
        t("What would you like to request?") if lines else t("There is nothing that you can request."), lines=lines
    )


def _open_to_actor(context: Context) -> dict[str, Kind]:
    return {name: kind for name, kind in kinds_of(context).items() if context.rules(name).may_ask(context.actor.id)}
