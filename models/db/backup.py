"""A copy of a SQLite database as it stood at one instant, taken while Steward runs."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import NamedTemporaryFile


def back_up(database: Path, copy: Path) -> None:
    """The copy gets its name only once it is whole and on disk. Only its owner may read it."""
    with NamedTemporaryFile(dir=copy.parent, prefix=f".{copy.name}.", delete=False) as file:
        unfinished = Path(file.name)
        try:
            with closing(sqlite3.connect(f"{database.absolute().as_uri()}?mode=rw", uri=True)) as connection:
                connection.execute("VACUUM INTO ?", [file.name])  # one read transaction, which holds up no writer
            os.fsync(file.fileno())
            unfinished.rename(copy)
        finally:
            unfinished.unlink(missing_ok=True)
