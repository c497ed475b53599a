"""Keeps the passages of the handbook's folder in step with its files."""

import logging
import os
import stat
import threading
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePath

from pydantic import TypeAdapter

from bot.sdk.files import ReaderStopped, Unreadable, cache, read_isolated
from bot.skills.handbook import documents
from bot.skills.handbook.passages import Passage

CACHE_VERSION = 3  # raise it whenever files are read, split or embedded differently
READING_SECONDS, SECONDS_PER_MEGABYTE = 30, 30
FILES_NAMED = 5  # of one kind that is not read
STILL_BEING_READ = "it is still being read; `steward handbook search` waits for it"
OTHER_KIND = "Steward doesn't read this kind of file; save it as DOCX, PDF, HTML, Markdown or text"
# Pictures, and what a saved page or a file manager brings along. Any other file is read or named.
IGNORED_KINDS = {
    *(".avif", ".bmp", ".emf", ".gif", ".heic", ".ico", ".jpeg", ".jpg", ".png", ".svg", ".tif", ".tiff", ".webp"),
    *(".css", ".eot", ".js", ".map", ".otf", ".sass", ".scss", ".ttf", ".woff", ".woff2"),
}
IGNORED_NAMES = {"__macosx", "desktop.ini", "node_modules", "thumbs.db"}

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Document:
    """One file's passages, or the reason why it has none."""

    stamp: tuple[int, ...]  # changes whenever the file does; with none, the next refresh tries the file again
    passages: tuple[Passage, ...] = ()
    problem: str | None = None
    is_final: bool = True  # or else it is not cached, and the next process tries again
    guessed_encoding: str = ""


class DocumentFolder:
    """The documents in a folder and its subfolders. A thread of its own reads them, so a slow one holds up nobody."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._file = folder.absolute(), cache_of(folder) / "passages.json"
        self._adapter = TypeAdapter(dict[str, Document])
        self._documents: dict[str, Document] = {}
        with suppress(OSError, ValueError):
            self._documents = self._adapter.validate_json(self._file.read_bytes())
        self._cached = dict(self._documents)
        self._unread: dict[str, Path] = {}
        self._reading_since: float | None = None
        self._changed = threading.Condition()

    @property
    def passages(self) -> list[Passage]:
        with self._changed:
            return [passage for document in self._documents.values() for passage in document.passages]

    @property
    def unreadable(self) -> dict[str, str]:
        with self._changed:
            return {name: document.problem for name, document in self._documents.items() if document.problem}

    def remarks(self) -> Iterator[str]:
        """Yield what an admin should know of the files: which are left out, and which may have come out garbled."""
        yield from left_out(self.unreadable)
        guessed = defaultdict(list)
        with self._changed:
            for name, document in self._documents.items():
                if document.guessed_encoding:
                    guessed[document.guessed_encoding].append(name)
        for encoding, names in guessed.items():
            files = ", ".join(names[:FILES_NAMED]) + (", …" if names[FILES_NAMED:] else "")
            yield f"Read as {encoding}: {files}. If a file's letters come out wrong, save it as UTF-8."

    def refresh(self, wait_seconds: float | None = None) -> None:
        """Read the files that are new or changed, forget those that are gone, and update the cache.

        Return `wait_seconds` after the reading began at the latest, and leave it to go on.
        """
        with self._changed:
            self._unread = {}
            self._documents = dict(sorted(self._scan(), key=lambda entry: entry[0]))
            if self._unread and self._reading_since is None:
                self._reading_since = time.monotonic()
                threading.Thread(target=self._read_all, daemon=True).start()
            if self._reading_since is not None:
                left = None if wait_seconds is None else self._reading_since + wait_seconds - time.monotonic()
                self._changed.wait_for(lambda: self._reading_since is None, left)
            self._store()

    def _scan(self) -> Iterator[tuple[str, Document]]:
        errors: list[OSError] = []
        for parent, folders, files in os.walk(self._folder, onerror=errors.append):
            folders[:] = filter(_is_visible, folders)
            for path in (Path(parent, folder) for folder in folders):
                if path.is_symlink():
                    yield self._name(path), Document((), problem="it is a link to a folder; copy the folder here")
            for path in (Path(parent, file) for file in filter(_is_visible, files)):
                if path.suffix.lower() not in IGNORED_KINDS:
                    yield self._name(path), self._known(path)
        yield from ((self._name(Path(error.filename)), _failed_to_open(error)) for error in errors)

    def _name(self, path: Path) -> str:
        return documents.valid_utf8(path.relative_to(self._folder).as_posix())

    def _known(self, path: Path) -> Document:
        """Return what is known of the file without reading it, and note it as unread if it is new or changed."""
        try:
            status = path.stat()
        except OSError as error:
            return _failed_to_open(error)
        if path.suffix.lower() not in documents.READERS or not stat.S_ISREG(status.st_mode):
            return Document((), problem=OTHER_KIND)
        name, stamp = self._name(path), (status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        if not (document := self._documents.get(name)) or document.stamp != stamp:
            document = Document(stamp, problem=STILL_BEING_READ, is_final=False)
        if document.problem == STILL_BEING_READ:
            self._unread[name] = path
        return document

    def _read_all(self) -> None:
        """Read the unread files, smallest first, so that a large one keeps few others waiting."""
        while True:
            with self._changed:
                if not self._unread:
                    self._reading_since = None
                    self._store()
                    self._changed.notify_all()
                    return
                name = min(self._unread, key=lambda name: self._documents[name].stamp)
                path, waiting = self._unread[name], self._documents[name]
            document = _read(path, name, waiting.stamp)
            with self._changed:
                if self._documents.get(name) == waiting:  # or it has changed meanwhile
                    self._documents[name] = document
                    self._unread.pop(name, None)

    def _store(self) -> None:
        final = {name: document for name, document in self._documents.items() if document.stamp and document.is_final}
        if final != self._cached:
            self._cached = final
            cache.store(self._file, self._adapter.dump_json(final))


@lru_cache
def folder_at(path: Path) -> DocumentFolder:
    """Return the process's one view of this folder, so that no file is read twice."""
    return DocumentFolder(path)


def left_out(unreadable: Mapping[str, str]) -> Iterator[str]:
    """Yield a sentence on each file for an admin. Many of a kind that is not read, or not yet, share one."""
    groups = defaultdict(list)
    for name, why in unreadable.items():
        alike = {OTHER_KIND: PurePath(name).suffix.lower(), STILL_BEING_READ: ""}
        groups[alike.get(why, name), why].append(name)
    for (_, why), names in groups.items():
        yield from (f"{name} is left out: {why}" for name in names[: FILES_NAMED - 1])
        if last := names[FILES_NAMED - 1 :]:
            yield f"{last[0]} is left out{f', and {len(last) - 1:,} more like it' if last[1:] else ''}: {why}"


def _read(path: Path, name: str, stamp: tuple[int, ...]) -> Document:
    try:
        seconds = READING_SECONDS + SECONDS_PER_MEGABYTE * path.stat().st_size / documents.MEGABYTE
        return read_isolated(_in_child, path, name, stamp, seconds=seconds)[0]
    except OSError as error:
        return _failed_to_open(error)
    except Unreadable as problem:
        log.info("The handbook's %s is left out: %s", name, problem)
        return Document(stamp, problem=str(problem), is_final=not isinstance(problem, ReaderStopped))
    except Exception:  # searches wait for this thread, so it must not end here
        log.exception("The handbook's %s could not be read", name)
        return Document(stamp, problem="Steward failed to read it; its log says why", is_final=False)


def _in_child(path: Path, name: str, stamp: tuple[int, ...]) -> list[Document]:
    passages, guessed_encoding = documents.read(path, name)
    return [Document(stamp, tuple(passages), guessed_encoding=guessed_encoding)]


def _failed_to_open(error: OSError) -> Document:
    return Document((), problem=f"it cannot be opened ({error.strerror})")


def _is_visible(name: str) -> bool:
    return not (name.startswith((".", "~$")) or name.endswith("~") or name.lower() in IGNORED_NAMES)


def cache_of(handbook: Path) -> Path:
    """Return the folder in which this handbook's passages and embeddings are kept."""
    return cache.folder(f"handbook-{CACHE_VERSION}-{cache.fingerprint(str(handbook.resolve()))}")
