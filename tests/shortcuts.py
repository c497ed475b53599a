"""Speeds the tests up, by sharing among all offices the work that a real Steward does once at its start."""

import gc
import ssl
from functools import cache

import pytest
from sqlalchemy import Engine, event
from sqlalchemy.engine.default import DefaultDialect
from sqlalchemy.util import LRUCache


@pytest.fixture(scope="session", autouse=True)
def shortcuts():
    compiled = LRUCache(5000)

    def share_compiled_sql(connection):
        connection.execution_options(compiled_cache=compiled)

    with pytest.MonkeyPatch.context() as patch:
        # Compiled SQL is kept by dialect, and each engine has its own.
        patch.setattr(DefaultDialect, "__eq__", lambda one, other: type(one) is type(other))
        patch.setattr(DefaultDialect, "__hash__", lambda dialect: hash(type(dialect)))
        patch.setattr(ssl, "create_default_context", cache(ssl.create_default_context))
        event.listen(Engine, "engine_connect", share_compiled_sql)
        gc.freeze()  # all that collecting the tests has imported
        gc.set_threshold(20_000)
        yield
