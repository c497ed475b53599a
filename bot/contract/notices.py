"""What people are shown, as plain data. `bot.slack.render` turns it into Block Kit."""

from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, PlainSerializer, TypeAdapter

from bot.locale import Part, t


@dataclass(frozen=True)
class Call:
    """A tool and its arguments. On a button, it enters the inbox like a message from whoever pressed it."""

    tool: str
    arguments: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class OpenForm:
    """A button's action that opens a write tool's form, filled in with these arguments."""

    form_of: str
    arguments: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class RunCommand:
    """A button's action that runs a command, as if whoever pressed it had typed this after `/steward`."""

    command: str


@dataclass(frozen=True)
class Visit:
    """A button's action that opens a web page."""

    url: str


@dataclass(frozen=True)
class Press:
    """The action of one of the workflow's own buttons. Posted cards keep its id and value, so those never change."""

    action_id: str
    value: str


@dataclass(frozen=True)
class Button:
    """A button, and what pressing it does."""

    label: Part
    action: Call | OpenForm | RunCommand | Visit | Press
    style: Literal["primary", "danger"] | None = None


@dataclass(frozen=True)
class Fact:
    """A labelled value on a card."""

    label: Part
    value: Part
    wide: bool = False  # prose, which gets a row to itself


@dataclass(frozen=True)
class Line:
    """A line of text, which may have buttons of its own."""

    text: Part
    buttons: Sequence[Button] = ()


StoredBytes = Annotated[
    bytes, BeforeValidator(lambda text: b64decode(text)), PlainSerializer(lambda data: b64encode(data).decode())
]


@dataclass(frozen=True)
class File:
    """A small file, such as a picture, that comes just before a message."""

    name: str
    content: StoredBytes
    title: Part
    fallback: Part = ""  # shown in the message wherever the file cannot be


@dataclass(frozen=True)
class Notice:
    """A message, a card or a section of App Home. The title and the text are also its notification."""

    text: Part
    title: Part | None = None
    facts: Sequence[Fact] = ()
    lines: Sequence[Line] = ()
    warnings: Sequence[Part] = ()
    small_print: Sequence[Part] = ()
    buttons: Sequence[Button] = ()
    private: bool = False  # as the answer to a message in a channel, it goes by direct message
    files: Sequence[File] = ()

    def with_fallbacks(self) -> "Notice":
        """Return the notice with words in place of its files."""
        return replace(self, lines=[*self.lines, *(Line(one.fallback) for one in self.files if one.fallback)], files=())


NOTICE = TypeAdapter(Notice)


def stored(notice: Notice) -> dict[str, Any]:
    """Return the notice as JSON for the database."""
    content: dict[str, Any] = NOTICE.dump_python(notice, mode="json", exclude_defaults=True)
    return content


def restored(content: Mapping[str, Any]) -> Notice:
    """Return the notice that was stored as this JSON."""
    return NOTICE.validate_python(content)


class CardAction(StrEnum):
    """The ids of the buttons on a run's cards and receipt."""

    APPROVE = "decision.approve"  # these four carry a `CardRef`
    EDIT = "decision.edit"
    REJECT = "decision.reject"
    ASK = "decision.ask"
    ANSWER = "decision.answer"  # the run's id and the question's number
    WITHDRAW = "decision.withdraw"  # these carry the run's id
    SHOW = "decision.show"
    UNDO = "run.undo"
    SEVERAL = "decision.several"  # this one is on lists, and carries several runs' ids


MESSAGE_FORM = "message.form"  # the id of the button that opens a forwarded message's form; it carries the inbox item's


def withdraw_button(run_id: str) -> Button:
    """Return the button with which a requester takes back a waiting run."""
    return Button(t("Withdraw"), Press(CardAction.WITHDRAW, run_id))
