"""Says what is wrong with a value. Pydantic's own messages are English, so each kind has a sentence here."""

from pydantic_core import ErrorDetails

from bot.locale import Part, plural, t


def explain(error: ErrorDetails) -> Part:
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
