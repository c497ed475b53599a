"""Typed arguments for tools, whether a model, a button or a form supplies them."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Annotated, Any, TypeVar
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError, ValidationInfo, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError

from bot.contract.refusals import Refusal
from bot.locale import Listing, Part, plural, t
from models.db.nul import without_nul


class Arguments(BaseModel):
    """The base class of a tool's arguments. Its fields make the model's schema and the Edit form."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, str_strip_whitespace=True, coerce_numbers_to_str=True, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _without_nul(cls, given: object) -> object:
        return without_nul(given)  # here, so that limits on length apply to what is stored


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
    """Return the given values as arguments, or raise a `Refusal` that says what is wrong with each."""
    try:
        return kind.model_validate(given, context={"zone": zone})
    except ValidationError as error:
        wrong = {str(one["loc"][0]) if one["loc"] else "": explain(one) for one in error.errors()}
    named = [t("{name}: {problem}", name=name, problem=why) if name else why for name, why in wrong.items()]
    refusal = Refusal(Listing(list(named)))
    refusal.by_field = {name: why for name, why in wrong.items() if name}
    raise refusal


def explain(error: ErrorDetails) -> Part:
    """Return a validation error as a sentence for a person."""
    kind, bounds = error["type"], error.get("ctx", {})
    match kind:
        case "missing":
            return t("This is required.")
        case "string_too_short" if bounds["min_length"] == 1:
            return t("This is required.")
        case "string_too_short":
            return t("This needs at least {count} characters.", count=bounds["min_length"])
        case "string_too_long":
            most: int = bounds["max_length"]
            return plural("This can have at most {count} character.", "This can have at most {count} characters.", most)
        case "greater_than":
            return t("This must be more than {limit}.", limit=str(bounds["gt"]))
        case "greater_than_equal":
            return t("This must be at least {limit}.", limit=str(bounds["ge"]))
        case "less_than":
            return t("This must be less than {limit}.", limit=str(bounds["lt"]))
        case "less_than_equal":
            return t("This must be at most {limit}.", limit=str(bounds["le"]))
        case "decimal_max_digits" | "decimal_whole_digits" | "decimal_max_places" | "int_parsing_size":
            return t("This number has too many digits.")
        case "literal_error" | "enum":
            return t("This must be one of these: {choices}.", choices=bounds["expected"].replace(" or ", ", "))
        case "string_pattern_mismatch":
            return t("This must match the pattern {pattern}.", pattern=bounds["pattern"])
        case "year_out_of_range":
            return t("The year is out of range.")
        case "skipped_time":
            return t("The clocks skip that time.")
    if error["input"] is None:  # a form's input that was left empty
        return t("This is required.")
    match kind.partition("_")[0]:
        case "int":
            return t("This must be a whole number.")
        case "decimal" | "float" | "finite":
            return t("This must be a number.")
        case "date":
            return t("This must be a date, such as 2030-12-24.")
        case "datetime":
            return t("This must be a date and time, such as 2030-12-24T14:00.")
    # What is left comes from a model's or a program's call, or from a team's own validator.
    return t("This value can't be used: {why}.", why=error["msg"].removeprefix("Value error, "))
