"""Writes logs as one JSON object a line, with no secret and no text that anybody wrote.

An exception's message or a library's arguments may quote a request or an address, so both are left out.
"""

import errno
import json
import logging
import sys
import threading
import traceback
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from pathlib import PurePath

from bot.agent.llm.model import ModelDown, ModelRefused

OWN_PACKAGES = ("bot", "tasks")
BOLT_LOGGER = "bot.slack.bolt"
SAFE_TO_QUOTE = (ModelDown, ModelRefused)  # their messages are a status or a type's name
WITHHELD = "…"

log = logging.getLogger(__name__)


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        line = {
            "at": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": _message(record),
            "trace_id": getattr(record, "trace_id", None),
            "run_id": getattr(record, "run_id", None),
            "error": [{"type": _describe(one), "frames": _frames(one)} for one in _chain(error)],
        }
        return json.dumps({name: value for name, value in line.items() if value}, ensure_ascii=False)


def log_to_stderr(level: int = logging.INFO) -> None:
    """Log to standard error, with Python's warnings and uncaught errors. Libraries log from warnings up."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for package in OWN_PACKAGES:
        logging.getLogger(package).setLevel(level)
    logging.captureWarnings(True)
    sys.excepthook = lambda _type, error, _traceback: log.critical("Steward ended in an error", exc_info=error)
    threading.excepthook = lambda ended: log.error("a thread ended in an error", exc_info=ended.exc_value)


def _message(record: logging.LogRecord) -> str:
    """Return a record's message. Of a library's arguments, only numbers and the types of errors are kept."""
    is_own = record.name.partition(".")[0] in OWN_PACKAGES and not record.name.startswith(BOLT_LOGGER)
    location = f"logged at {_location(record.pathname, record.lineno, record.funcName)}"
    if not isinstance(record.msg, str):
        return location
    if not record.args:
        return record.msg if is_own else location  # a library may have filled its values in already

    def redacted(value: object) -> object:
        if isinstance(value, BaseException):
            return _describe(value)
        return value if is_own or isinstance(value, int | float) else WITHHELD

    try:
        if isinstance(record.args, Mapping):
            return record.msg % {name: redacted(value) for name, value in record.args.items()}
        return record.msg % tuple(map(redacted, record.args))
    except (KeyError, TypeError, ValueError):  # logging would print the values as it complained
        return location


def _describe(error: BaseException) -> str:
    kind = type(error)
    name = f"{kind.__module__}.{kind.__qualname__}".removeprefix("builtins.")
    if isinstance(error, SAFE_TO_QUOTE):
        return f"{name}: {error}"
    if isinstance(error, OSError) and isinstance(error.errno, int) and error.errno in errno.errorcode:
        return f"{name}: {errno.errorcode[error.errno]}"
    return name


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    """Yield the error, and then each of its causes."""
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _frames(error: BaseException) -> list[str]:
    steps = traceback.walk_tb(error.__traceback__)
    return [_location(frame.f_code.co_filename, line, frame.f_code.co_name) for frame, line in steps]


def _location(file: str, line: int, function: str) -> str:
    return f"{'/'.join(PurePath(file).parts[-3:])}:{line} in {function}"
