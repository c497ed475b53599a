"""The kinds of request that a sentence about to-dos can make."""

from enum import Enum, auto


class Intent(Enum):
    """What a sentence asks for. Its pattern may capture an `item`, `when` it is due, its `new` text, and the `list`."""

    LIST = auto()
    ADD_AS_IS = auto()  # the item is in quotes or after a colon, so it may hold any words
    ADD = auto()
    COMPLETE = auto()
    DELETE = auto()
    CHANGE = auto()
