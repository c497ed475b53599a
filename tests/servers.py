"""Throwaway PostgreSQL, PgBouncer, Redis and Radicale servers, each at a free loopback port, with a temporary folder.

    with Postgres() as postgres, Redis() as redis:
        url, broker = postgres.create_database(), redis.url
        postgres.kill()   # as in a crash
        postgres.start()  # on the same port, with the same data

Where a program is missing, making the server raises `unittest.SkipTest` with the reason, and pytest skips the test.
"""

import itertools
import os
import pwd
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from unittest import SkipTest

import redis

from bot.web.server import free_port

PATIENCE_SECONDS = 60


class Server:
    """A server in a subprocess. A subclass gives its `command`, and may have its own way to see that it `answers`."""

    fatal_signal = signal.SIGKILL  # ends it with no chance to tidy up

    def __init__(self, user=None, within=None):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix=f"steward-{type(self).__name__.lower()}-", dir=within))
        self.process = None
        self.as_owner = {"cwd": self.folder}
        if user:
            os.chown(self.folder, user.pw_uid, user.pw_gid)
            self.as_owner |= {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *_):
        self.close()

    def start(self):
        """Start the server, and return once it answers."""
        log = self.folder / "log"
        with log.open("ab") as output:
            self.process = subprocess.Popen(self.command(), stdout=output, stderr=output, **self.as_owner)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self.answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{type(self).__name__} did not start:\n{log.read_text()[-2000:]}")
            time.sleep(0.02)

    def answers(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port), timeout=5):
            return True
        return False

    def kill(self):
        if self.process:
            self.process.send_signal(self.fatal_signal)
            self.process.wait(PATIENCE_SECONDS)
            self.process = None

    def restart(self):
        self.kill()
        self.start()

    def close(self):
        self.kill()
        shutil.rmtree(self.folder, ignore_errors=True)


class Radicale(Server):
    """A CalDAV server. `steward` may do anything, `reader` read, and `planner` see free/busy. Each has `PASSWORD`."""

    PASSWORD = "dav-password"

    def command(self):
        rights = {"steward": "RWrw", "reader": "Rr", "planner": "f"}
        (self.folder / "users").write_text("".join(f"{user}:{self.PASSWORD}\n" for user in rights))
        rules = (f"[{user}]\nuser: {user}\ncollection: .*\npermissions: {may}\n" for user, may in rights.items())
        (self.folder / "rights").write_text("".join(rules))
        (self.folder / "config").write_text(
            f"[server]\nhosts = 127.0.0.1:{self.port}\n"
            "[auth]\ntype = htpasswd\nhtpasswd_filename = users\nhtpasswd_encryption = plain\ndelay = 0\n"
            "[rights]\ntype = from_file\nfile = rights\n"
            "[storage]\nfilesystem_folder = collections\n"
            "[logging]\nlevel = error\n"
        )
        return [sys.executable, "-m", "radicale", "--config", "config"]


class Postgres(Server):
    """A PostgreSQL server. With `durable=False` it never waits for the disk; its commits still outlive `kill`."""

    fatal_signal = signal.SIGQUIT  # every backend exits at once, and the next start is a crash recovery

    def __init__(self, durable=True, within=None):
        try:
            import psycopg
        except ImportError:
            raise SkipTest("PostgreSQL's driver is missing: pip install '.[postgres]'") from None
        self.driver, self.durable, self.programs = psycopg, durable, _postgres_programs()
        self._names = (f"office_{number}" for number in itertools.count(1))
        user = pwd.getpwnam("nobody") if os.geteuid() == 0 else None  # it won't run as root
        super().__init__(user, within)

    def start(self):
        if not (self.folder / "data").exists():
            options = ["--username=steward", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
            subprocess.run(
                [self.programs / "initdb", *options, "data"], check=True, stdout=subprocess.DEVNULL, **self.as_owner
            )
        super().start()

    def command(self):
        settings = [
            "listen_addresses=127.0.0.1",
            f"port={self.port}",
            "unix_socket_directories=",
            "max_connections=200",
        ]
        if not self.durable:
            settings += ["fsync=off", "full_page_writes=off", "autovacuum=off"]
        return [self.programs / "postgres", "-D", "data", *(f"--{setting}" for setting in settings)]

    def answers(self):
        with suppress(self.driver.OperationalError):
            return self.execute("SELECT 1")
        return False

    def url(self, database="postgres", user="steward"):
        return f"postgresql://{user}@127.0.0.1:{self.port}/{database}"

    def execute(self, statement, database="postgres"):
        """Run a statement as the superuser, and return its rows, if it gives any."""
        with self.driver.connect(self.url(database), autocommit=True, connect_timeout=5) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def create_database(self):
        """Create an empty database, and return its URL."""
        name = next(self._names)
        self.execute(f"CREATE DATABASE {name}")
        return self.url(name)


class ScratchPostgres(Postgres):
    """A PostgreSQL server that is quick to create and drop small databases, each of which is hundreds of files."""

    def __init__(self):
        memory = Path("/dev/shm")
        has_room = memory.is_dir() and shutil.disk_usage(memory).free > 4e9  # a container's is far smaller
        super().__init__(durable=False, within=memory if has_room else None)

    def command(self):
        return [*super().command(), "--shared_buffers=16MB"]  # dropping a database goes through all of them


class PgBouncer(Server):
    """PgBouncer in transaction mode. Clients take turns on its two server connections, so what one leaves is seen."""

    def __init__(self, postgres):
        if not (program := shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")):
            raise SkipTest("PgBouncer is missing: apt install pgbouncer")
        super().__init__(user=pwd.getpwnam("nobody") if os.geteuid() == 0 else None)  # it won't run as root
        self.program, self.postgres = program, postgres
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=steward\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\nauth_type = any\n"
            "pool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1\nmax_client_conn = 500\n"
        )

    def command(self):
        return [self.program, "pgbouncer.ini"]

    def in_front_of(self, url):
        return url.replace(f":{self.postgres.port}/", f":{self.port}/")


class Redis(Server):
    """A Redis server that keeps nothing on disk, so a restart empties it."""

    def __init__(self):
        if not (program := shutil.which("redis-server")):
            raise SkipTest("Redis is missing: apt install redis-server")
        super().__init__()
        self.program = program
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", "", "--appendonly", "no"]

    def empty(self):
        with redis.Redis.from_url(self.url) as client:
            client.flushall()


def make_certificate(folder):
    """Return a new certificate for 127.0.0.1 that is its own authority. Its key is `key.pem`, beside it."""
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -keyout key.pem -subj /CN=Sample"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", "certificate.pem"]
    subprocess.run([*make.split(), *names], cwd=folder, check=True, capture_output=True)
    return folder / "certificate.pem"


class TlsRedis(Redis):
    """A Redis server that speaks only TLS."""

    def __init__(self):
        super().__init__()
        self.url, self.certificate = self.url.replace("redis:", "rediss:"), make_certificate(self.folder)

    def command(self):
        tls = ["--port", "0", "--tls-port", str(self.port), "--tls-auth-clients", "no"]
        return [*super().command(), *tls, "--tls-cert-file", self.certificate, "--tls-key-file", "key.pem"]


def _postgres_programs():
    """Return the folder that has `initdb`: the one on the PATH, or else the newest that Debian installed."""
    if found := shutil.which("initdb"):
        return Path(found).resolve().parent
    if debians := list(Path("/usr/lib/postgresql").glob("*/bin/initdb")):
        return max(debians, key=lambda path: float(path.parts[-3])).parent
    raise SkipTest("PostgreSQL is missing: apt install postgresql")
