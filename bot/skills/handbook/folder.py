"""The handbook's folder. Only a file that has changed is read again."""

import logging
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from bot.skills.handbook import cache, documents
from bot.skills.handbook.passages import Passage, split

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Document:
    stamp: tuple[int, ...]  # changes whenever the file does
    passages: tuple[Passage, ...] = ()
    problem: str | None = None


class DocumentFolder:
    def __init__(self, folder: Path) -> None:
        self._folder, self._file = folder, cache.cache_file(folder, "passages.json")
        self._stored = TypeAdapter(dict[str, Document])
        self._documents: dict[str, Document] = {}
        with suppress(OSError, ValueError):
            self._documents = self._stored.validate_json(self._file.read_bytes())

    @property
    def passages(self) -> list[Passage]:
        return [passage for document in self._documents.values() for passage in document.passages]

    @property
    def unreadable(self) -> dict[str, str]:
        return {name: document.problem for name, document in self._documents.items() if document.problem}

    def refresh(self) -> None:
        current = dict(sorted(self._scan(), key=lambda entry: entry[0]))
        if current != self._documents:
            self._documents = current
            cache.store(self._file, self._stored.dump_json(current))

    def _scan(self) -> Iterator[tuple[str, Document]]:
        closed: list[OSError] = []
        for parent, folders, files in os.walk(self._folder, onerror=closed.append):
            folders[:] = filter(_is_visible, folders)
            for path in (Path(parent, file) for file in filter(_is_visible, files)):
                if path.suffix.lower() in documents.READERS.keys() | documents.OTHER_DOCUMENTS:
                    yield self._name(path), self._document(path)
        yield from ((self._name(Path(error.filename)), _unopened(error)) for error in closed)

    def _name(self, path: Path) -> str:
        return _storable(path.relative_to(self._folder).as_posix())

    def _document(self, path: Path) -> Document:
        name = self._name(path)
        try:
            status = path.stat()
            stamp = (status.st_size, status.st_mtime_ns, status.st_ctime_ns)
            if (known := self._documents.get(name)) and known.stamp == stamp:
                return known
            passages = tuple(split(name, _storable(documents.as_markdown(path))))
        except OSError as error:
            return _unopened(error)
        except documents.Unreadable as problem:
            log.info("The handbook's %s is left out: %s", name, problem)
            return Document(stamp, problem=str(problem))
        return Document(stamp, passages, None if passages else "it has no text, or only headings")


def _unopened(error: OSError) -> Document:
    """It has no stamp, so it is tried again."""
    return Document((), problem=f"it cannot be opened ({error.strerror})")


def _is_visible(name: str) -> bool:
    return not name.startswith((".", "~$", "__MACOSX"))


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode()
