"""One fault run: the requests go in while things go wrong, all is left to settle, and the outcome is counted."""

import json
import logging
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass

from sqlalchemy import text

from bot.playground import sample
from bot.playground.shop import Order
from tests.faults.crowd import Crowd
from tests.faults.havoc import STRIKES, Havoc
from tests.faults.patches import impatient_with_the_model
from tests.faults.plan import TAG, plan
from tests.faults.verdict import ENDS, LOSS_CAP, Verdict
from tests.processes import LiveOffice, obedient, until
from tests.servers import Postgres, Redis

REQUESTS_A_SECOND = 10
MOST_UNANSWERED = 60  # then people wait, so that a slow machine takes longer and is not swamped
WORK_LEFT = text(
    "SELECT 1 FROM inbox WHERE due_at IS NOT NULL UNION ALL SELECT 1 FROM outbox WHERE due_at IS NOT NULL "
    f"UNION ALL SELECT 1 FROM workflow_runs WHERE state NOT IN {ENDS} LIMIT 1"
)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Report:
    findings: dict[str, list[str]]
    tally: Counter

    def __str__(self):
        lines = [f"{count:6} {what}" for what, count in sorted(self.tally.items())] + [""]
        for what, found in self.findings.items():
            lines += [f"{len(found):6} {what}", *(f"         {one}" for one in found[:10])]
        return "\n".join(lines)


@dataclass(frozen=True)
class FaultRun:
    seed: int
    requests: int
    strikes: tuple = STRIKES
    requests_to_a_strike: int = 40
    timeout_seconds: int = 60  # of a decision
    patience_seconds: int = 180  # with no headway, and for settling
    sweep_seconds: int = 5
    minutes: float = 30  # after which no more requests are sent
    patches: tuple = ()

    def carry_out(self, folder):
        with ExitStack() as stack:
            postgres, redis = stack.enter_context(Postgres(durable=False)), stack.enter_context(Redis())
            office = stack.enter_context(closing(LiveOffice(folder, postgres.create_database(), redis.url)))
            crowd = stack.enter_context(closing(self._move_in(office)))
            havoc = Havoc(office, postgres, redis, self.seed)
            stack.callback(havoc.calm.set)
            self._storm(crowd, havoc)
            havoc.calm.set()
            with suppress(TimeoutError):  # the verdict says what is left
                until(lambda: _has_settled(office, crowd), "all to settle", self.patience_seconds)
            for child in havoc.running:
                if not child.is_alive:
                    raise ChildProcessError(f"steward {child.command} ended by itself:\n{child.said[-3000:]}")
            crowd.look()
            verdict = Verdict(office, crowd, self.timeout_seconds)
            messages = Counter({"messages": len(crowd.sent), "messages acknowledged": len(crowd.acknowledged)})
            return Report(verdict.findings(), messages + crowd.tally + havoc.tally + verdict.tally())

    def _move_in(self, office):
        bystander, *people = office.hire(11 + self.requests + self.requests // 5 + 1)
        approvers = {"facilities": people[:5], "leads": people[5:10]}
        orders = [f"SO-{5000 + number}" for number in range(self.requests // 8 + 1)]
        for order in orders:
            office.shop.add(Order(order, "Sample goods", "1000.00"))
        office.workspace.channel(sample.FACILITIES).members = office.workspace.channel(sample.GENERAL).members = None
        expire = {"on_timeout": "expire"}
        office.with_shop().configure(
            groups={
                "facilities": {"members": approvers["facilities"]},
                "leads": {"members": approvers["leads"], "channel": sample.GENERAL},
            },
            decisions={"timeout": f"{self.timeout_seconds}s", "sweep": f"{self.sweep_seconds}s"},
            scenarios={
                "boardroom": expire,
                "refund": expire,
                "credit": expire | {"loss_cap": LOSS_CAP, "daily_cap": 30 * self.requests},
            },
        )
        office.patches = [impatient_with_the_model, *self.patches]
        office.ack_seconds = 3
        office.model.otherwise = _name_the_request
        newcomers, regulars = people[10 : 10 + self.requests], people[10 + self.requests :]
        requests = plan(self.seed, self.requests, regulars, newcomers, orders)
        return Crowd(office, self.seed, requests, approvers, bystander, self.timeout_seconds / 3)

    def _storm(self, crowd, havoc):
        """Strikes come in rounds, one at a time, and each round after the first is shuffled."""
        ahead, strike, last_call = list(self.strikes), None, time.monotonic() + 60 * self.minutes

        def may_go_on(striking):
            crowd.look()
            return len(crowd.unanswered) < MOST_UNANSWERED and not (striking and strike and not strike.done())

        with ThreadPoolExecutor(1, "havoc") as striker, suppress(TimeoutError):
            for number, request in enumerate(crowd.requests.values()):
                if time.monotonic() > last_call:
                    break
                striking = number % self.requests_to_a_strike == 0
                until(lambda striking=striking: may_go_on(striking), "headway", self.patience_seconds)
                if striking:
                    if strike:
                        strike.result()
                    ahead = ahead or havoc.dice.sample(self.strikes, len(self.strikes))
                    log.info("request %s: %s", number, ahead[0].__name__.replace("_", " "))
                    strike = striker.submit(ahead.pop(0), havoc)
                crowd.ask(request)
                time.sleep(1 / REQUESTS_A_SECOND)
            until(lambda: may_go_on(striking=True), "the last strike", self.patience_seconds)
        if strike:
            strike.result()


def _name_the_request(body):
    """The model's last words carry the tag, so that a refusal too can be told from silence."""
    if not isinstance(step := obedient(delay=0.2)(body), str):
        return step
    said = [block.get("text", "") for message in body["messages"] for block in message["content"]]
    return f"That is all on {TAG.findall(json.dumps([one for one in said if one.startswith('Please')]))[-1]}."


def _has_settled(office, crowd):
    crowd.look()
    if crowd.open_cards or not crowd.is_idle:
        return False
    with office.steward.read() as tx:
        return tx.session.exec(WORK_LEFT).first() is None
