"""The `requests` key of `steward.yml`."""

import re
import zlib
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError, field_validator, model_validator
from pydantic_core import InitErrorDetails, PydanticCustomError

from bot.sdk import Arguments, Context, Problem, Settings
from bot.sdk.settings import ADMINS, Currency, Word, no_such

FieldType = Literal["text", "long_text", "number", "money", "date", "choice", "person"]

MOST_FIELDS = 20  # so that a card with all of them fits in one message
# The model gives the first three with every write. With a field named `keys`, Python takes arguments for a mapping.
TAKEN = ("reason", "replaces", "ends_turn", "keys")
STARTS, ENDS = {"from", "start", "first", "begin"}, {"to", "until", "end", "last"}


def argument_name(field: str) -> str:
    """Return a field's name for the model, whose API takes only Latin letters, digits, _ and -."""
    if field.isascii():
        return re.sub(r"[^\w-]+", "_", field)
    return f"field_{zlib.crc32(field.encode()):x}"


def _in_words(name: str) -> str:
    words = name.replace("_", " ").replace("-", " ")
    return words[:1].upper() + words[1:]


def _kind_name(name: str) -> str:
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,49}", name):
        raise ValueError("write up to 50 small Latin letters, digits, - and _, as in time-off; `title` takes any words")
    return name


def _field_name(name: str) -> str:
    if not 0 < len(name) <= 64:
        raise ValueError("write a name of up to 64 characters; `label` takes a longer one")
    if argument_name(name) in TAKEN or name.startswith("_") or hasattr(Arguments, name) or name == "Config":
        raise ValueError("Steward needs this name itself; choose another, and put these words in its `label`")
    return name


def _field_type(value: object) -> object:
    name = str(value).strip().lower().replace(" ", "_").replace("-", "_")
    if name not in get_args(FieldType):
        raise ValueError(no_such("type", value, get_args(FieldType)))
    return name


def _mistake(key: str, mend: str) -> ValidationError:
    """Return an error for a key inside the one that is being checked, so that it names that key's own line."""
    error = InitErrorDetails(type=PydanticCustomError("mistake", "{mend}", {"mend": mend}), loc=(key,), input={})
    return ValidationError.from_exception_data("requests", [error])


class RequestField(Settings):
    """One thing that a request asks for."""

    type: Annotated[FieldType, BeforeValidator(_field_type)]
    optional: bool = False
    label: Word | None = None
    hint: Word | None = None
    options: tuple[Annotated[Word, Field(max_length=75)], ...] = ()  # as long as Slack shows
    currency: Currency | None = None

    @model_validator(mode="before")
    @classmethod
    def _written_short(cls, given: Any) -> Any:
        """Take a bare type, or a bare list of options."""
        if isinstance(given, list):
            return {"type": "choice", "options": given}
        return given if isinstance(given, Mapping) else {"type": given}

    @model_validator(mode="after")
    def _keys_fit_the_type(self) -> Self:
        if self.type == "choice" and not self.options:
            raise _mistake("options", "a choice needs some; write {type: choice, options: [one, another]}")
        if self.options and self.type != "choice":
            raise _mistake("options", "only a choice has options; write `type: choice`")
        if len({option.casefold() for option in self.options}) < len(self.options):
            raise _mistake("options", "an option is here twice; keep one")
        if self.currency and self.type != "money":
            raise _mistake("currency", "only money has a currency; write `type: money`")
        return self


class Kind(Settings):
    """One kind of request."""

    title: Word | None = None
    description: Word | None = None
    fields: dict[Annotated[str, AfterValidator(_field_name)], RequestField]
    fulfil: Word
    private: bool = False
    examples: tuple[Word, ...] = ()

    @field_validator("fields")
    @classmethod
    def _fit_together(cls, fields: dict[str, RequestField]) -> dict[str, RequestField]:
        if not 0 < len(fields) <= MOST_FIELDS:
            raise ValueError(f"write from 1 to {MOST_FIELDS} fields, such as {{item: text}}")
        if len(money := [name for name, field in fields.items() if field.type == "money"]) > 1:
            raise _mistake(money[1], f"a request has one amount, which is `{money[0]}`; make this a number")
        seen: dict[str, str] = {}
        for name in fields:
            if (twin := seen.setdefault(argument_name(name), name)) != name:
                raise _mistake(name, f"this name is too like `{twin}`; choose another")
        return fields

    def label_of(self, name: str) -> str:
        return self.fields[name].label or _in_words(name)

    def named(self, *types: FieldType) -> list[str]:
        """Return the names of the fields of these types, in order."""
        return [name for name, field in self.fields.items() if field.type in types]

    @property
    def amount(self) -> str | None:
        """The name of its one field of money, if it has one."""
        return next(iter(self.named("money")), None)

    def currency(self, context: Context) -> str:
        return (self.amount and self.fields[self.amount].currency) or context.config.currency

    @property
    def period(self) -> tuple[str, str] | None:
        """The two dates whose names say that they begin and end a period, as `from` and `to` do."""
        words = {name: set(_in_words(name).lower().split()) for name in self.named("date")}
        start = next((name for name in words if words[name] & STARTS), None)
        end = next((name for name in words if words[name] & ENDS and name != start), None)
        return (start, end) if start and end else None


class RequestsSettings(Settings):
    requests: dict[Annotated[str, AfterValidator(_kind_name)], Kind]


def tool_name(name: str) -> str:
    return f"request_{name}"


def title_of(name: str, kind: Kind) -> str:
    return kind.title or _in_words(name)


def kinds_of(context: Context) -> dict[str, Kind]:
    return context.settings(RequestsSettings).requests


def check(context: Context) -> Iterator[Problem]:
    """Yield a problem for each kind whose tickets would go to no group."""
    groups = {*context.config.groups, ADMINS}
    for name, kind in kinds_of(context).items():
        if kind.fulfil not in groups:
            yield Problem(("requests", name, "fulfil"), no_such("group", kind.fulfil, groups))
