"""Converts between a tool's `Arguments` class and JSON Schema."""

import json
from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from functools import lru_cache
from typing import Any

from pydantic import ConfigDict, ValidationError, model_validator
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import InitErrorDetails, PydanticCustomError

from bot.contract.arguments import Arguments

# JSON Schema's own format, `date-time`, demands an offset, and the prompt asks for none.
LOCAL_TIME = "^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}(:[0-9]{2})?$"


class _Generator(GenerateJsonSchema):
    def datetime_schema(self, schema: Any) -> dict[str, Any]:
        needs_offset = schema.get("tz_constraint") not in (None, "naive")
        return super().datetime_schema(schema) if needs_offset else {"type": "string", "pattern": LOCAL_TIME}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False  # it would only repeat the name, and the model is paid to read it at every turn


def schema_of(kind: type[Arguments]) -> dict[str, Any]:
    """Return the JSON Schema of a tool's arguments."""
    schema = _generated_schema(kind)
    return {**schema, "properties": schema.get("properties", {})}


@lru_cache(maxsize=256)  # it is slow, and every call of a write tool needs it
def _generated_schema(kind: type[Arguments]) -> dict[str, Any]:
    return kind.model_json_schema(schema_generator=_Generator)


def arguments_from_schema(schema: Mapping[str, Any]) -> type[Arguments]:
    """Return an `Arguments` class that takes what a JSON Schema allows. `dict(arguments)` gives the values."""
    from jsonschema.validators import validator_for  # slow to import, and most offices never need it
    from referencing import Registry

    own_schema = deepcopy(dict(schema))
    if own_schema.get("type") != "object":
        raise ValueError('the schema of a tool\'s arguments must have "type": "object"')
    dialect = validator_for(own_schema)
    dialect.check_schema(own_schema)
    validator = dialect(own_schema, registry=Registry())  # an empty registry, so that no $ref is fetched

    class SchemaArguments(Arguments):
        model_config = ConfigDict(extra="allow", str_strip_whitespace=False)

        def keys(self) -> list[str]:  # or `dict(arguments)` would call a value that is named "keys"
            return [name for name, _ in self]

        def __getitem__(self, name: str) -> Any:
            return (self.model_extra or {})[name]

        @classmethod
        def model_json_schema(cls, *_: Any, **__: Any) -> dict[str, Any]:
            return deepcopy(own_schema)

        @model_validator(mode="before")
        @classmethod
        def _check(cls, given: dict[str, Any]) -> dict[str, Any]:
            values = dict(given)
            for error in validator.iter_errors(given):  # a form gives its numbers as text
                if len(error.path) == 1 and isinstance(error.instance, str):
                    with suppress(ValueError):
                        if isinstance(number := json.loads(error.instance, parse_constant=str), int | float):
                            values[str(error.path[0])] = number
            if errors := [
                InitErrorDetails(
                    type=PydanticCustomError("schema", "{why}", {"why": error.message}),
                    loc=tuple(error.absolute_path),
                    input=error.instance,
                )
                for error in validator.iter_errors(values)
            ]:
                raise ValidationError.from_exception_data("arguments", errors)
            return values

    return SchemaArguments
