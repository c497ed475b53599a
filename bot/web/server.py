"""Serves a web app from a thread, so that the main thread keeps the signals."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn
from starlette.types import ASGIApp

from bot.config.problems import SetupError


@contextmanager
def serving(app: ASGIApp, host: str, port: int) -> Iterator[threading.Thread]:
    """Serve the app until the block ends, and give the server's thread."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        mend = f"cannot listen on {host}:{port} ({error.strerror}); set STEWARD_HOST or STEWARD_PORT"
        raise SetupError(mend) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # No access log: a path may hold a secret.
    config = uvicorn.Config(
        app, log_config=None, access_log=False, lifespan="off", ws="none", timeout_graceful_shutdown=5
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), name="http", daemon=True)
    thread.start()
    try:
        yield thread
    finally:
        server.should_exit = True
        thread.join()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])
