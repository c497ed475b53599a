"""Runs real `steward` processes against the stand-ins for Slack, the model and the shop, on the real clock.

    with closing(LiveOffice(folder)) as office:             # SQLite; or LiveOffice(folder, database_url, redis.url)
        office.configure(router=False).start("run")         # or start("serve", "worker", "worker", "beat")
        office.model.otherwise = obedient_model(delay=2)
        office.actions.say(EMPLOYEE, tool_request("create_booking", resource_id="fuji", ...))
        [card] = wait_until(office.cards, "a card")

An action returns once Steward has acknowledged it. Use `wait_until` for what follows.

Imports take seconds, so each process is forked from one that has already done them. Its memory therefore differs from
that of a fresh start, and a script that uses this module needs `if __name__ == "__main__"`.
"""

import gc
import json
import multiprocessing
import os
import pkgutil
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property
from http.client import HTTPConnection, HTTPException

import bot.skills
from bot.cli.main import main
from bot.cli.wiring import open_steward
from bot.playground.actions import Actions
from bot.playground.events import NotAcknowledged
from bot.playground.shop import TOKEN_ENV
from bot.playground.workspace import Person
from bot.runtime.steward import real_time
from bot.testing.base_office import MONEY
from bot.testing.model import use
from bot.testing.office import Office
from bot.web.server import free_port

FORKS = multiprocessing.get_context("forkserver")
IMPORTED_ONCE = [
    __name__,
    "bot.cli.commands.run",
    "bot.agent.llm.claude",
    "psycopg",
    "kombu.transport.redis",
    "alembic.command",
]
IMPORTED_ONCE += [f"bot.skills.{skill.name}" for skill in pkgutil.iter_modules(bot.skills.__path__)]
PATIENCE_SECONDS = 90
CALL = "Please call "
STALE_PATCH_EXIT_CODE = 86  # one that Steward itself never uses


class StalePatch(Exception):
    """A patch's target is missing, so the test would not do what it claims."""


@contextmanager
def applied(patches):
    """Apply functions that yield patchers, as those in `tests.faults.patches` do, until the block ends."""
    with ExitStack() as stack:
        for patch in patches:
            try:
                for patcher in patch():
                    stack.enter_context(patcher)
            except (AttributeError, ImportError) as error:
                raise StalePatch(f"The patch {patch.__name__} does not apply: {error}") from error
        yield


def wait_until(find, what, seconds=PATIENCE_SECONDS):
    """Poll `find` until it returns something true, and return that. `what` names it in the `TimeoutError`."""
    deadline = time.monotonic() + seconds
    while not (found := find()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(0.05)
    return found


def add_people(office, count):
    """Add that many sample people to the workspace, and return their ids."""
    people = [Person(f"U0STAFF{number:04d}", f"Sample {number}") for number in range(count)]
    office.workspace.add(*people)
    return [person.id for person in people]


def tool_request(tool, /, **arguments):
    """Return a message that the router does not understand, and on which `obedient_model` makes this call."""
    return CALL + json.dumps([tool, arguments], default=str)


def obedient_model(delay=0):
    """Return a model step that makes the call in a `tool_request`. It keeps no state, so it serves any number of
    people."""

    def answer(body):
        time.sleep(delay)
        for block in body["messages"][-1]["content"]:
            if block.get("text", "").startswith(CALL):
                tool, arguments = json.loads(block["text"].removeprefix(CALL).partition("\n")[0])
                return use(tool, **arguments)
        return "OK."

    return answer


def _run_steward(command, env, log, patches):
    with log.open("ab") as output:
        os.dup2(output.fileno(), 1)
        os.dup2(output.fileno(), 2)
    os.chdir(log.parent)
    os.environ.clear()
    os.environ.update(env)
    gc.freeze()  # or the first collection would copy every shared page
    try:
        with applied(patches):
            main([command], "steward")
    except StalePatch as error:
        os.write(2, f"{error}\n".encode())
        sys.exit(STALE_PATCH_EXIT_CODE)


class StewardProcess:
    """One running `steward COMMAND`. `patches` are module-level functions, which it applies before it starts."""

    def __init__(self, command, env, log, patches=()):
        self.command, self.log = command, log
        log.touch()
        FORKS.set_forkserver_preload(IMPORTED_ONCE)
        self.process = FORKS.Process(target=_run_steward, args=(command, env, log, patches), daemon=True)
        self.process.start()

    @property
    def output(self):
        return self.log.read_text(errors="replace")

    @property
    def is_alive(self):
        return self.process.is_alive()

    def wait_until_ready(self):
        wait_until(lambda: '"ready"' in self.output or not self.is_alive, f"steward {self.command} to start")
        self.check_alive()

    def check_alive(self):
        if not self.is_alive:
            raise ChildProcessError(f"steward {self.command} ended with {self.wait()}:\n{self.output[-3000:]}")

    def signal(self, number):
        if self.is_alive:
            os.kill(self.process.pid, number)

    def wait(self):
        """Wait for the process to end, and return its exit code. Raise `StalePatch` if that is why it ended."""
        self.process.join(PATIENCE_SECONDS)
        if self.process.exitcode == STALE_PATCH_EXIT_CODE:
            raise StalePatch(self.output.strip())
        return self.process.exitcode

    def kill(self):
        self.process.kill()
        self.process.join(PATIENCE_SECONDS)


class LiveOffice(Office):
    """A test office whose Steward runs in separate processes."""

    def __init__(self, folder, database_url=None, broker_url=None):
        super().__init__(folder)
        self.clock = self.workspace.clock = real_time
        self.port = free_port()
        self.ack_seconds = 30  # Slack allows 3, which a busy machine that runs the tests may not meet
        self.actions = Actions(self.slack, self.send)
        self.model.otherwise = obedient_model()
        self.processes = []
        self.patches = []  # for every process that is started later
        places = {"STEWARD_DATABASE_URL": database_url, "STEWARD_BROKER_URL": broker_url}
        self.configure({"STEWARD_PORT": str(self.port), **places})

    def with_shop(self):
        refunds = {"url": self.shop.url, "token_env": TOKEN_ENV}
        return self.configure({TOKEN_ENV: self.shop.token}, refunds=refunds, scenarios=MONEY)

    def spawn(self, command):
        log = self.folder / f"{len(self.processes):03d}-{command}.log"
        self.processes.append(StewardProcess(command, self.env, log, self.patches))
        return self.processes[-1]

    def start(self, *commands):
        """Start a process for each command at once, and return them when all are ready."""
        processes = [self.spawn(command) for command in commands]
        for process in processes:
            process.wait_until_ready()
        return processes

    def send(self, body, headers):
        try:
            with closing(HTTPConnection("127.0.0.1", self.port, timeout=self.ack_seconds)) as connection:
                connection.request("POST", "/slack/events", body.encode(), headers)
                response = connection.getresponse()
                return response.status, response.read().decode()
        except (OSError, HTTPException) as error:
            raise NotAcknowledged(f"Steward did not answer: {error!r}") from error

    @cached_property
    def steward(self):
        """A Steward that does no work, through which `runs` and `bookings` read the database."""
        return open_steward(self.env)

    def work(self):
        """Do nothing, since the processes do the work."""

    def close(self):
        for process in self.processes:
            process.kill()
        if "steward" in vars(self):
            self.steward.database.close()
        super().close()
