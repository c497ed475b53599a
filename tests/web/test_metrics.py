import pytest
from fastapi.testclient import TestClient
from prometheus_client.parser import text_string_to_metric_families

from bot.messaging.heartbeats import Ticks, Watch
from bot.playground.sample import EMPLOYEE
from bot.testing.model import text
from bot.web.app import build_web_app

pytestmark = pytest.mark.databases("sqlite", "postgresql")


def gauges(office):
    families = text_string_to_metric_families(TestClient(build_web_app(office.steward, None)).get("/metrics").text)
    samples = [sample for family in families for sample in family.samples]
    return {"/".join([one.name.removeprefix("steward_"), *one.labels.values()]): one.value for one in samples}


def test_the_gauges_follow_the_database_and_hold_only_numbers(office):
    office.open(model="priced", prices={"priced": {"input": 0, "output": 1}})
    assert {name: value for name, value in gauges(office).items() if value} == {"beat_age_seconds": float("inf")}
    office.say(EMPLOYEE, "write a poem", text("A poem.").costing(output_tokens=250_000))
    office.ask(EMPLOYEE, "book Fuji tomorrow at 10")
    card = office.ask(EMPLOYEE, "book Etna on Friday at 15:00")
    Ticks(office.steward).record()
    office.clock.advance(seconds=60)
    Watch(office.steward).look()
    with office.paused():
        office.say(EMPLOYEE, "my to-dos")
        office.confirm(card)
        office.clock.advance(seconds=30)
        assert gauges(office) == pytest.approx(
            {
                "queue_age_seconds/inbox": 30,
                "queue_age_seconds/runs": 30,
                "queue_age_seconds/outbox": 30,
                "config_refused": 0,
                "oldest_decision_age_seconds": 90,
                "beat_age_seconds": 90,
                "workers": 1,
                "model_cost_today_usd": 0.25,
                "set_aside_messages": 0,
            },
            abs=0.01,
        )
