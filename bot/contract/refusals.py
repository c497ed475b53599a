"""The exceptions by which a tool or the workflow says no."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

from bot.contract.notices import Button, Notice
from bot.locale import Part


class Refusal(Exception):
    """An ordinary no, such as a room that is taken. Nothing has changed, and nothing is broken."""

    def __init__(
        self,
        reason: Part,
        *,
        field: str | None = None,
        buttons: Sequence[Button] = (),
        data: Mapping[str, Any] | None = None,
    ) -> None:
        """`field` names the argument at fault. `buttons` suggest what to do instead, and `data` goes to the model."""
        super().__init__()
        self.reason, self.buttons, self.data = _as_words(reason), buttons, data or {}
        self.by_field: dict[str, Part] = {field: self.reason} if field else {}

    @property
    def notice(self) -> Notice:
        return Notice(self.reason, buttons=self.buttons)


class Failure(Exception):
    """A commit that surely did not happen. Any other exception from an outside system leaves the outcome unknown."""

    def __init__(self, reason: Part) -> None:
        super().__init__()
        self.reason = _as_words(reason)


class Throttled(Failure):
    """The other system did nothing, and asks for a pause. A commit or an undo waits, and uses up no try."""

    def __init__(self, reason: Part, retry_after: timedelta) -> None:
        super().__init__(reason)
        self.retry_after = retry_after


class UnknownOutcome(Exception):
    """A commit that may or may not have happened. The reason is shown to the person who checks."""

    def __init__(self, reason: Part) -> None:
        super().__init__()
        self.reason = _as_words(reason)


class DirectoryDown(Exception):
    """The workspace could not be asked just now."""

    def __init__(self, cause: str = "", retry_after: timedelta | None = None) -> None:
        super().__init__(cause)
        self.retry_after = retry_after  # at a rate limit


def _as_words(reason: Part | Exception) -> Part:
    return str(reason) if isinstance(reason, Exception) else reason
