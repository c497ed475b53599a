"""What is wrong with a set-up, and how to mend it."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    key: tuple[str | int, ...]  # its path in `steward.yml`; empty where it lies elsewhere
    mend: str
    warning: bool = False  # `doctor` shows it, but Steward starts


class SetupError(Exception):
    """Stops the start. The command line prints it with no traceback."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__("; ".join(f"{'.'.join(map(str, one.key))}: {one.mend}" for one in self.problems))
