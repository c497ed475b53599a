"""Problems with an installation's config or environment."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    """One thing that is wrong with the setup. `mend` tells the admin what it is and how to fix it."""

    key: tuple[str | int, ...]  # its path in `steward.yml`, or empty if it is not in that file
    mend: str
    warning: bool = False  # `doctor` shows it, but Steward starts


class SetupError(Exception):
    """Steward cannot start. The command line prints the problems with no traceback."""

    def __init__(self, *problems: Problem | str) -> None:
        self.problems = [Problem((), one) if isinstance(one, str) else one for one in problems]
        super().__init__("; ".join(f"{'.'.join(map(str, one.key))}: {one.mend}" for one in self.problems))
