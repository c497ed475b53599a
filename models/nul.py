"""PostgreSQL's text cannot hold NUL, and a message or a file with one in it must not be lost for that."""

from typing import Any


def without_nul(values: Any) -> Any:
    match values:
        case str():
            return values.replace("\0", "\N{REPLACEMENT CHARACTER}")
        case dict():
            return {name: without_nul(value) for name, value in values.items()}
        case list():
            return [without_nul(value) for value in values]
    return values
