"""Keeps what is slow to work out, such as embeddings, in the user's cache folder. Steward can do without it."""

import hashlib
import logging
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

log = logging.getLogger(__name__)


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]


def folder(name: str) -> Path:
    return user_cache_path("steward") / name


def store(file: Path, content: bytes) -> None:
    """Replace the file atomically, so that no reader sees half of it. Only log a warning if that fails."""
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with TemporaryDirectory(dir=file.parent) as scratch:
            draft = Path(scratch, file.name)
            draft.write_bytes(content)
            draft.replace(file)
    except OSError as error:
        log.warning("%s cannot be kept, so each start builds it again: %s", file.name, error)
