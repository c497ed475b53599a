"""Stores parsed passages and embeddings in the user's cache folder. Processes may share it, or do without it."""

import hashlib
import logging
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

VERSION = 3  # raise it whenever files are read, split or embedded differently

log = logging.getLogger(__name__)


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]


def cache_file(handbook: Path, name: str) -> Path:
    return user_cache_path("steward") / f"handbook-{VERSION}-{fingerprint(str(handbook.resolve()))}" / name


def store(file: Path, content: bytes) -> None:
    """Replace the file atomically, so that no reader sees half of it. Only log a warning if that fails."""
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with TemporaryDirectory(dir=file.parent) as scratch:
            draft = Path(scratch, file.name)
            draft.write_bytes(content)
            draft.replace(file)
    except OSError as error:
        log.warning("The handbook's index cannot be kept, so each start builds it again: %s", error)
