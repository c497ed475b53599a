"""Takes the NUL character out of text, since PostgreSQL cannot store it."""

from typing import TypeVar, cast

T = TypeVar("T")


def without_nul(value: T) -> T:
    """Return the value with NUL taken out of every string in it, at any depth."""
    match value:
        case str():
            return cast(T, value.replace("\0", ""))
        case dict():
            return cast(T, {without_nul(name): without_nul(inner) for name, inner in value.items()})
        case list():
            return cast(T, [without_nul(inner) for inner in value])
    return value
