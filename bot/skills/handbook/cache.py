"""Keeps what is slow to work out in the user's cache folder. Any number of processes may share it, or none."""

import hashlib
import logging
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

VERSION = 1  # goes up whenever files are read, split or embedded differently

log = logging.getLogger(__name__)


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]


def cache_file(handbook: Path, name: str) -> Path:
    return user_cache_path("steward") / f"handbook-{VERSION}-{fingerprint(str(handbook.resolve()))}" / name


def store(file: Path, content: bytes) -> None:
    """The file is replaced in one step, so nobody reads half of it."""
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with TemporaryDirectory(dir=file.parent) as scratch:
            draft = Path(scratch, file.name)
            draft.write_bytes(content)
            draft.replace(file)
    except OSError as error:
        log.warning("The handbook's index cannot be kept, so each start builds it again: %s", error)
