"""PostgreSQL's text cannot hold NUL, and a message or a file with one in it must not be lost for that."""

from typing import TypeVar, cast

T = TypeVar("T")


def without_nul(value: T) -> T:
    """Return the value with NUL taken out of every string in it, at any depth."""
    return cast(T, _stripped(value))


def _stripped(values: object) -> object:
    match values:
        case str():
            return values.replace("\0", "")
        case dict():
            return {without_nul(name): without_nul(value) for name, value in values.items()}
        case list():
            return [without_nul(value) for value in values]
    return values
