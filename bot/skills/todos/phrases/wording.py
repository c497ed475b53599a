"""What each language's sentences about to-dos are read into."""

from enum import Enum, auto


class Aim(Enum):
    """A sentence may name an `item`, `when` it is due, its `new` wording, and the `list` itself."""

    LIST = auto()
    NOTE = auto()  # like ADD, but the item is set apart, so any words will do
    ADD = auto()
    COMPLETE = auto()
    DELETE = auto()
    CHANGE = auto()
