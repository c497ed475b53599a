"""Makes the `Arguments` class for a kind of request."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Annotated, Any

from pydantic import AfterValidator, ConfigDict, Field, WithJsonSchema, create_model, model_validator
from pydantic_core import PydanticCustomError

from bot.sdk import Arguments
from bot.skills.requests.settings import Kind, RequestField, argument_name

TOO_LARGE = 10**12
MEMBER = re.compile(r"(?:<@)?([UW][A-Z0-9]{2,30})(?:\|[^<>]{0,100})?>?")


class Entries(Arguments):
    """A request's values, under the names that config gives its fields. The model's names for them are taken too."""

    model_config = ConfigDict(validate_by_name=True, loc_by_alias=False, protected_namespaces=())

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        """Leave out what is empty, so that an optional field can go from config while requests wait."""
        if not isinstance(given, Mapping):
            return given
        return {name: value for name, value in given.items() if value is not None and str(value).strip()}


def arguments_for(kind: Kind) -> type[Entries]:
    fields: dict[str, Any] = {}
    for name, field in kind.fields.items():
        alias, (checked, schema) = argument_name(name), _type_of(field)
        label = field.label or (None if name.isascii() else name)
        if about := " ".join(filter(None, [label and f"{label}.", field.hint, schema.get("description")])):
            schema |= {"description": about}
        fields[name] = (
            Annotated[checked | None if field.optional else checked, WithJsonSchema({"type": "string"} | schema)],
            Field(None if field.optional else ..., validation_alias=alias),
        )
    return create_model("Request", __base__=Entries, **fields)


def _type_of(field: RequestField) -> tuple[Any, dict[str, Any]]:
    """Return the type that checks a field's value, and what the model is told of it."""
    match field.type:
        case "text":
            return Annotated[str, Field(min_length=1, max_length=500)], {}
        case "long_text":
            return Annotated[str, Field(min_length=1, max_length=2500)], {}
        case "number":
            return Annotated[Decimal, Field(gt=-TOO_LARGE, lt=TOO_LARGE)], {"type": "number"}
        case "money":
            about = f"""A decimal in {field.currency or "the office's currency"}."""
            return Annotated[Decimal, Field(ge=0, lt=TOO_LARGE)], {"description": about}
        case "date":
            return Annotated[date, AfterValidator(_likely_year)], {"format": "date"}
        case "choice":
            return Annotated[str, AfterValidator(lambda text: _option(text, field.options))], {"enum": [*field.options]}
        case "person":
            return Annotated[str, AfterValidator(_member_id)], {"description": "A member ID."}


def _likely_year(day: date) -> date:
    if not 1970 < day.year < 2200:
        raise PydanticCustomError("year_out_of_range", "the year is out of range")
    return day


def _option(text: str, options: Sequence[str]) -> str:
    for option in options:
        if option.casefold() == text.casefold():
            return option
    raise PydanticCustomError("enum", "it must be one of {expected}", {"expected": ", ".join(options)})


def _member_id(text: str) -> str:
    if not (match := MEMBER.fullmatch(text)):
        raise ValueError("it must be a member ID, so ask the person to @mention them")
    return match[1]
