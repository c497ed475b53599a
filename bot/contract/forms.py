"""Forms, as plain data that knows no Slack."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from bot.contract.arguments import Arguments
from bot.locale import Part

FieldKind = Literal["text", "long_text", "integer", "amount", "moment", "day", "choice", "switch", "person"]

KINDS: dict[str, FieldKind] = {
    "date-time": "moment",
    "date": "day",
    "integer": "integer",
    "number": "amount",
    "boolean": "switch",
}


@dataclass(frozen=True)
class Option:
    value: str
    label: Part


@dataclass(frozen=True)
class FormField:
    name: str  # the argument's
    label: Part
    kind: FieldKind = "text"
    value: Any = None  # as JSON holds it
    options: Sequence[Option] = ()
    optional: bool = False
    hint: Part | None = None


@dataclass(frozen=True)
class Form:
    title: Part
    submit: Part
    fields: Sequence[FormField]
    text: Part | None = None


def fields_of(kind: type[Arguments], values: Mapping[str, Any]) -> list[FormField]:
    """A field for each argument that one input can hold, chosen by its type."""
    schema, fields = kind.model_json_schema(), []
    for name, described in schema.get("properties", {}).items():
        shape = described.get("anyOf", [described])[0]
        shape = schema["$defs"][shape["$ref"].rpartition("/")[2]] if "$ref" in shape else shape
        if shape.get("type") in ("array", "object"):
            continue
        options = [Option(str(value), str(value)) for value in shape.get("enum", [])]
        field_kind = "choice" if options else KINDS.get(shape.get("format") or shape.get("type"), "text")
        label = kind.model_fields[name].title or name.replace("_", " ").capitalize()
        value, optional = values.get(name, described.get("default")), name not in schema.get("required", [])
        fields.append(FormField(name, label, field_kind, value, options, optional or field_kind == "switch"))
    return fields
