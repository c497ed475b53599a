"""Notices when a file that config was read from has changed, without reading it."""

from pathlib import Path

Stamp = tuple[int, ...] | None


class Sources:
    """The files that one reading of config tried to open, and how each stood just before."""

    def __init__(self) -> None:
        self.stamps: dict[Path, Stamp] = {}

    def add(self, path: Path) -> Path:
        self.stamps.setdefault(path, _stamp(path))
        return path

    def now(self) -> dict[Path, Stamp]:
        return {path: _stamp(path) for path in self.stamps}


def _stamp(path: Path) -> Stamp:
    """Return what any save alters. Links are followed, so a rename or a link that now points elsewhere shows too."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
