"""Reads the documents in the handbook's folder into passages."""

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
    """One file's passages, or the reason why it has none."""

    stamp: tuple[int, ...]  # changes whenever the file does
    passages: tuple[Passage, ...] = ()
    problem: str | None = None


class DocumentFolder:
    """The documents in a folder and its subfolders, as of the last `refresh`."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._file = folder, cache.cache_file(folder, "passages.json")
        self._adapter = TypeAdapter(dict[str, Document])
        self._documents: dict[str, Document] = {}
        with suppress(OSError, ValueError):
            self._documents = self._adapter.validate_json(self._file.read_bytes())

    @property
    def passages(self) -> list[Passage]:
        return [passage for document in self._documents.values() for passage in document.passages]

    @property
    def unreadable(self) -> dict[str, str]:
        return {name: document.problem for name, document in self._documents.items() if document.problem}

    def refresh(self) -> None:
        """Read the files that are new or changed, forget those that are gone, and update the cache."""
        current = dict(sorted(self._scan(), key=lambda entry: entry[0]))
        if current != self._documents:
            self._documents = current
            cache.store(self._file, self._adapter.dump_json(current))

    def _scan(self) -> Iterator[tuple[str, Document]]:
        errors: list[OSError] = []
        for parent, folders, files in os.walk(self._folder, onerror=errors.append):
            folders[:] = filter(_is_visible, folders)
            for path in (Path(parent, file) for file in filter(_is_visible, files)):
                if path.suffix.lower() in documents.READERS.keys() | documents.OTHER_DOCUMENTS:
                    yield self._name(path), self._document(path)
        yield from ((self._name(Path(error.filename)), _failed_to_open(error)) for error in errors)

    def _name(self, path: Path) -> str:
        return _valid_utf8(path.relative_to(self._folder).as_posix())

    def _document(self, path: Path) -> Document:
        name = self._name(path)
        try:
            status = path.stat()
            stamp = (status.st_size, status.st_mtime_ns, status.st_ctime_ns)
            if (known := self._documents.get(name)) and known.stamp == stamp:
                return known
            passages = tuple(split(name, _valid_utf8(documents.as_markdown(path))))
        except OSError as error:
            return _failed_to_open(error)
        except documents.Unreadable as problem:
            log.info("The handbook's %s is left out: %s", name, problem)
            return Document(stamp, problem=str(problem))
        return Document(stamp, passages, None if passages else "it has no text, or only headings")


def _failed_to_open(error: OSError) -> Document:
    """Return a document with no stamp, so that the next refresh tries the file again."""
    return Document((), problem=f"it cannot be opened ({error.strerror})")


def _is_visible(name: str) -> bool:
    return not name.startswith((".", "~$", "__MACOSX"))


def _valid_utf8(text: str) -> str:
    return text.encode(errors="replace").decode()
