"""One fault run: it sends requests while it injects faults, waits for all work to end, and checks the outcome."""

import json
import logging
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass

from sqlalchemy import text

from bot.playground import sample
from bot.playground.workspace import Channel
from bot.testing.base_office import MONEY
from models.people import Person
from tests.faults import calendars
from tests.faults.checks import FINAL_STATES, LOSS_CAP, Checks
from tests.faults.injector import CRASHES, MODEL_TIMEOUT_SECONDS, FaultInjector
from tests.faults.payments import UnsteadyStripe
from tests.faults.users import FINANCE, IT, Users
from tests.faults.workload import FINANCE_OVER, TAG, make_requests
from tests.processes import LiveOffice, add_people, obedient_model, wait_until
from tests.servers import Postgres, Redis
from tests.skills.refunds.stripe.stand_in import TOKEN_ENV

REQUESTS_A_SECOND = 10
MOST_UNANSWERED = 60  # then people wait, so that a slow machine takes longer and is not swamped
PURCHASE = {
    "title": "Purchase",
    "description": "Buy something.",
    "fields": {"item": "text", "cost": "money"},
    "fulfil": "it",
}
STAGES = [{"approvers": "manager"}, {"approvers": "finance", "over": FINANCE_OVER}]
WORK_LEFT = text(
    "SELECT 1 FROM inbox WHERE due_at IS NOT NULL UNION ALL SELECT 1 FROM outbox WHERE due_at IS NOT NULL "
    "UNION ALL SELECT 1 FROM steward_room_calendars WHERE due_at IS NOT NULL "
    "UNION ALL SELECT 1 FROM steward_customer_mails JOIN workflow_runs ON id = run_id WHERE state = 'SUCCEEDED' "
    f"UNION ALL SELECT 1 FROM workflow_runs WHERE state NOT IN {FINAL_STATES} LIMIT 1"
)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Report:
    findings: dict[str, list[str]]
    counts: Counter

    def __str__(self):
        lines = [f"{count:6} {what}" for what, count in sorted(self.counts.items())] + [""]
        for what, found in self.findings.items():
            lines += [f"{len(found):6} {what}", *(f"         {one}" for one in found[:10])]
        return "\n".join(lines)


@dataclass(frozen=True)
class FaultRun:
    seed: int
    requests: int
    crashes: tuple = CRASHES
    requests_per_crash: int = 40
    timeout_seconds: int = 60  # of a decision
    patience_seconds: int = 180  # the longest wait for progress, and for all work to end
    sweep_seconds: int = 5
    minutes: float = 30  # after which no more requests are sent
    patches: tuple = ()

    def run(self, folder):
        """Do the run, with the processes' logs in `folder`, and return its `Report`."""
        with ExitStack() as stack:
            postgres, redis = stack.enter_context(Postgres(durable=False)), stack.enter_context(Redis())
            office = stack.enter_context(closing(LiveOffice(folder, postgres.create_database(), redis.url)))
            stripe = stack.enter_context(closing(UnsteadyStripe(self.seed)))
            users = stack.enter_context(closing(self._set_up(office, stripe)))
            linked = stack.enter_context(calendars.started(self.seed))
            linked.link(office, self.sweep_seconds)
            injector = stack.enter_context(FaultInjector(office, postgres, redis, self.seed, linked, stripe).started())
            self._send_requests(users, injector, linked)
            injector.stopped.set()
            with suppress(TimeoutError):  # the checks report what is left
                wait_until(lambda: _has_settled(office, users), "all to settle", self.patience_seconds)
            for process in injector.running:
                process.check_alive()
            users.read_and_answer()
            checks = Checks(office, users, linked, stripe, self.timeout_seconds)
            messages = Counter({"messages": len(users.sent), "messages acknowledged": len(users.acknowledged)})
            counts = messages + users.counts + injector.counts + stripe.counts + checks.counts()
            return Report(checks.findings(), counts)

    def _set_up(self, office, stripe):
        bystander, *people = add_people(office, 11 + self.requests + self.requests // 5 + 1)
        approvers = {"facilities": people[:5], "leads": people[5:10], "finance": people[3:7]}
        managers = {person: people[5 + number % 4] for number, person in enumerate(people[10:])}
        orders = stripe.add_orders(self.requests // 8 + 1)
        office.workspace.channel(sample.FACILITIES).members = office.workspace.channel(sample.GENERAL).members = None
        for channel in (FINANCE, IT):
            office.workspace.add(Channel(channel, channel.lower()))
        expire = {"on_timeout": "expire"}
        office.configure(
            {TOKEN_ENV: stripe.key}, refunds=stripe.settings, mail=office.mailbox.settings, scenarios=MONEY
        )
        office.configure(
            groups={
                "facilities": {"members": approvers["facilities"]},
                "leads": {"members": approvers["leads"], "channel": sample.GENERAL},
                "finance": {"members": approvers["finance"], "channel": FINANCE},
                "it": {"members": [bystander], "channel": IT},
            },
            requests={"purchase": PURCHASE},
            decisions={"timeout": f"{self.timeout_seconds}s", "sweep": f"{self.sweep_seconds}s"},
            scenarios={
                "boardroom": expire,
                "purchase": expire | {"stages": STAGES},
                "refund": expire,
                "credit": expire | {"loss_cap": LOSS_CAP, "daily_cap": 30 * self.requests},
            },
        )
        office.configure(model_timeout=f"{MODEL_TIMEOUT_SECONDS}s")
        with office.steward.write() as tx:
            tx.session.add_all(Person(id=person, manager=manager) for person, manager in managers.items())
        office.patches = list(self.patches)
        office.ack_seconds = 3
        office.model.otherwise = _answer_with_tag
        single_users, repeat_users = people[10 : 10 + self.requests], people[10 + self.requests :]
        requests = make_requests(self.seed, self.requests, repeat_users, single_users, orders)
        return Users(office, self.seed, requests, approvers, managers, bystander, self.timeout_seconds / 3)

    def _send_requests(self, users, injector, linked):
        """Send the requests, with one crash at a time among them. Each round after the first is shuffled."""
        upcoming, crash, deadline = list(self.crashes), None, time.monotonic() + 60 * self.minutes

        def may_go_on(crash_is_due):
            users.read_and_answer()
            return len(users.unanswered) < MOST_UNANSWERED and not (crash_is_due and crash and not crash.done())

        with ThreadPoolExecutor(1, "injector") as pool, suppress(TimeoutError):
            for number, request in enumerate(users.requests.values()):
                if time.monotonic() > deadline:
                    break
                crash_is_due = number % self.requests_per_crash == 0
                wait_until(lambda crash_is_due=crash_is_due: may_go_on(crash_is_due), "progress", self.patience_seconds)
                if crash_is_due:
                    if crash:
                        crash.result()
                    upcoming = upcoming or injector.rng.sample(self.crashes, len(self.crashes))
                    log.info("request %s: %s", number, upcoming[0].__name__.replace("_", " "))
                    crash = pool.submit(upcoming.pop(0), injector)
                if request.room:
                    linked.perhaps_take(request.room, request.start.replace(tzinfo=injector.office.steward.config.zone))
                users.ask(request)
                time.sleep(1 / REQUESTS_A_SECOND)
            wait_until(lambda: may_go_on(crash_is_due=True), "the last crash", self.patience_seconds)
        if crash:
            crash.result()


def _answer_with_tag(body):
    """Answer as `obedient_model` does, but end with the request's tag, so that a refusal can be told from silence."""
    if not isinstance(step := obedient_model(delay=0.2)(body), str):
        return step
    said = [block.get("text", "") for message in body["messages"] for block in message["content"]]
    tags = TAG.findall(json.dumps([one for one in said if one.startswith("Please")]))
    return f"That is all on {tags[-1]}." if tags else "All right."


def _has_settled(office, users):
    users.read_and_answer()
    if users.open_cards or not users.is_idle:
        return False
    with office.steward.read() as tx:
        return tx.session.exec(WORK_LEFT).first() is None
