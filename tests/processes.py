"""Real `steward` processes between the stand-ins, on the real clock.

    with closing(LiveOffice(folder)) as office:             # SQLite; or LiveOffice(folder, database_url, redis.url)
        office.configure(router=False).start("run")         # or start("serve", "worker", "worker", "beat")
        office.model.otherwise = obedient(delay=2)
        office.actions.say(EMPLOYEE, calling("create_booking", resource_id="fuji", ...))
        [card] = until(office.cards, "a card")

An action returns once Steward has acknowledged it. What follows has to be waited for.

Each process is forked from one that has only done the imports, which take seconds. So its memory is no measure of a
fresh start's, and a script that uses this needs `if __name__ == "__main__"`.
"""

import gc
import json
import multiprocessing
import os
import pkgutil
import sys
import time
from contextlib import closing
from functools import cached_property
from http.client import HTTPConnection, HTTPException

import bot.skills
from bot.cli.main import main
from bot.cli.wiring import open_steward, real_time
from bot.playground.actions import Actions
from bot.playground.events import NotAcknowledged
from bot.playground.shop import TOKEN_ENV
from bot.playground.workspace import Person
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


def until(look, what, seconds=PATIENCE_SECONDS):
    """Gives the first thing that `look` finds."""
    deadline = time.monotonic() + seconds
    while not (found := look()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(0.05)
    return found


def calling(tool, /, **arguments):
    """A message that the router leaves alone, and on which the `obedient` model makes this call."""
    return CALL + json.dumps([tool, arguments], default=str)


def obedient(delay=0):
    """A model that answers from the request alone, so that it serves any number of people in any order."""

    def answer(body):
        time.sleep(delay)
        for message in reversed(body["messages"]):
            if message["role"] == "assistant":
                break
            for block in message["content"]:
                if block.get("text", "").startswith(CALL):
                    tool, arguments = json.loads(block["text"].removeprefix(CALL))
                    return use(tool, **arguments)
        return "OK."

    return answer


def _be_steward(command, env, log, patches):
    with log.open("ab") as output:
        os.dup2(output.fileno(), 1)
        os.dup2(output.fileno(), 2)
    os.chdir(log.parent)
    os.environ.clear()
    os.environ.update(env)
    gc.freeze()  # or the first collection would copy every shared page
    for patch in patches:
        patch()
    sys.argv = ["steward", command]
    main()


class Child:
    """One `steward COMMAND`. `patches` are module-level functions, which are called in it first."""

    def __init__(self, command, env, log, patches=()):
        self.command, self.log = command, log
        log.touch()
        FORKS.set_forkserver_preload(IMPORTED_ONCE)
        self.process = FORKS.Process(target=_be_steward, args=(command, env, log, patches), daemon=True)
        self.process.start()

    @property
    def said(self):
        return self.log.read_text(errors="replace")

    @property
    def is_alive(self):
        return self.process.is_alive()

    def wait_until_ready(self):
        until(lambda: '"ready"' in self.said or not self.is_alive, f"steward {self.command} to start")
        if not self.is_alive:
            raise ChildProcessError(f"steward {self.command} ended with {self.process.exitcode}:\n{self.said}")

    def signal(self, number):
        if self.is_alive:
            os.kill(self.process.pid, number)

    def wait(self):
        """Gives the exit code."""
        self.process.join(PATIENCE_SECONDS)
        return self.process.exitcode

    def kill(self):
        self.process.kill()
        self.wait()


class LiveOffice(Office):
    def __init__(self, folder, database_url=None, broker_url=None):
        super().__init__(folder)
        self.clock = self.workspace.clock = real_time
        self.port = free_port()
        self.ack_seconds = 30  # Slack allows 3, which a busy machine that runs the tests may not meet
        self.actions = Actions(self.slack, self.send)
        self.model.otherwise = obedient()
        self.children = []
        self.patches = []  # for every process that is started from now on
        places = {"STEWARD_DATABASE_URL": database_url, "STEWARD_BROKER_URL": broker_url}
        self.configure({"STEWARD_PORT": str(self.port), **places})

    def with_shop(self):
        refunds = {"url": self.shop.url, "token_env": TOKEN_ENV}
        return self.configure({TOKEN_ENV: self.shop.token}, refunds=refunds, scenarios=MONEY)

    def hire(self, count):
        """Adds that many sample people, and gives their ids."""
        people = [Person(f"U0STAFF{number:04d}", f"Sample {number}") for number in range(count)]
        self.workspace.add(*people)
        return [person.id for person in people]

    def spawn(self, command):
        log = self.folder / f"{len(self.children):03d}-{command}.log"
        self.children.append(Child(command, self.env, log, self.patches))
        return self.children[-1]

    def start(self, *commands):
        """Starts them together, and gives them once all are ready."""
        children = [self.spawn(command) for command in commands]
        for child in children:
            child.wait_until_ready()
        return children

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
        """For looking into the database, as `runs` and `bookings` do. It does no work."""
        return open_steward(self.env)

    def work(self):
        """The processes do it."""

    def close(self):
        for child in self.children:
            child.kill()
        if "steward" in vars(self):
            self.steward.database.close()
        super().close()
