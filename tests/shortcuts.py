"""Speeds the tests up. All offices share the work that a real Steward does once, and none waits for the disk.

A Steward in a process of its own, as in the fault run, takes none of these shortcuts.
"""

import asyncio
import gc
import ssl
from functools import cache
from types import SimpleNamespace

import pytest
import uvicorn.server
from cryptography.hazmat.primitives import serialization
from ruamel.yaml import YAML
from sqlalchemy import create_engine
from sqlalchemy.engine.default import DefaultDialect
from sqlalchemy.util import LRUCache

from bot.agent.guess.training import Training
from bot.config import file
from models.db import database


def pytest_configure():
    gc.set_threshold(50_000)  # collecting the tests imports much, and leaves little garbage


@pytest.fixture(scope="session", autouse=True)
def shortcuts():
    with pytest.MonkeyPatch.context() as patch:
        for shortcut in (_share_compiled_sql, _share_classifiers, _skip_the_disk, _hurry_uvicorn):
            shortcut(patch)
        patch.setattr(ssl, "create_default_context", cache(ssl.create_default_context))
        patch.setattr(serialization, "load_pem_private_key", cache(serialization.load_pem_private_key))
        config_reader = SimpleNamespace(load=cache(lambda source: YAML().load(source)))
        patch.setattr(file, "YAML", lambda: config_reader)
        gc.freeze()  # all that collecting the tests has imported
        gc.set_threshold(20_000)
        yield


def _share_compiled_sql(patch):
    compiled = LRUCache(5000)

    def create_sharing_engine(*given, **named):
        engine = create_engine(*given, **named)
        engine._compiled_cache = compiled  # an execution option or a listener would slow every statement
        return engine

    # Compiled SQL is kept by dialect, and each engine has its own.
    patch.setattr(DefaultDialect, "__eq__", lambda one, other: type(one) is type(other))
    patch.setattr(DefaultDialect, "__hash__", lambda dialect: hash(type(dialect)))
    patch.setattr(database, "create_engine", create_sharing_engine)


def _share_classifiers(patch):
    train, trained = Training.by_words, {}

    def by_words(training):
        if (examples := tuple(training._examples)) not in trained:
            trained[examples] = train(training)
        return trained[examples]

    patch.setattr(Training, "by_words", by_words)


def _skip_the_disk(patch):
    set_up = database._set_up_sqlite

    def set_up_without_syncing(wait_seconds, read_only, connection, entry):
        set_up(wait_seconds, read_only, connection, entry)
        connection.execute("PRAGMA synchronous=OFF")  # only a power cut would show the difference

    patch.setattr(database, "_set_up_sqlite", set_up_without_syncing)


def _hurry_uvicorn(patch):
    """Shorten its naps: a tenth of a second before it sees that it should stop, and another as it does."""
    hurried = vars(asyncio) | {"sleep": lambda seconds: asyncio.sleep(seconds / 5)}
    patch.setattr(uvicorn.server, "asyncio", SimpleNamespace(**hurried))
