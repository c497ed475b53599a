"""Typed arguments for tools, whether a model, a button or a form supplies them."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Annotated, Any, TypeVar
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError, ValidationInfo, model_validator
from pydantic_core import PydanticCustomError

from bot.locale import Listing, t
from bot.workflow.bad_values import explain
from bot.workflow.refusals import Refusal


class Arguments(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, str_strip_whitespace=True, coerce_numbers_to_str=True, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _without_nul(cls, given: object) -> object:
        return _storable(given)


def _storable(given: object) -> object:
    """PostgreSQL refuses that character, at any depth."""
    if isinstance(given, dict):
        return {_storable(name): _storable(value) for name, value in given.items()}
    if isinstance(given, list):
        return [_storable(value) for value in given]
    return given.replace("\0", "") if isinstance(given, str) else given


def _in_requesters_zone(moment: datetime, info: ValidationInfo) -> datetime:
    if not 1970 < moment.year < 2200:
        raise PydanticCustomError("year_out_of_range", "the year is out of range")
    if moment.tzinfo:
        return moment
    local = moment.replace(tzinfo=(info.context or {}).get("zone", UTC))
    if local.astimezone(UTC).astimezone(local.tzinfo).replace(tzinfo=None) != moment:
        raise PydanticCustomError("skipped_time", "the clocks skip that time")
    return datetime.fromisoformat(local.isoformat())  # a fixed offset, so that subtracting gives elapsed time


LocalTime = Annotated[datetime, AfterValidator(_in_requesters_zone)]
A = TypeVar("A", bound=Arguments)


def parse(kind: type[A], given: Mapping[str, Any], zone: ZoneInfo) -> A:
    try:
        return kind.model_validate(given, context={"zone": zone})
    except ValidationError as error:
        wrong = {str(one["loc"][0]) if one["loc"] else "": explain(one) for one in error.errors()}
    named = [t("{name}: {problem}", name=name, problem=why) if name else why for name, why in wrong.items()]
    refusal = Refusal(Listing(list(named)))
    refusal.by_field = {name: why for name, why in wrong.items() if name}
    raise refusal
