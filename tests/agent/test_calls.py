import json
from datetime import UTC, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from bot.agent.calls import compact
from bot.locale import Reader, t

NOON = datetime(2030, 1, 7, 12, tzinfo=UTC)
READER = Reader("en", ZoneInfo("Asia/Taipei"), NOON)


def test_results_are_compact_with_times_in_the_persons_zone():
    data = {"at": NOON, "stored": [NOON.isoformat()], "sum": Decimal("1.50"), "名": t("Done.")}
    local = "2030-01-07T20:00+08:00"
    assert compact(data, READER) == f'{{"at":"{local}","stored":["{local}"],"sum":"1.50","名":"Done."}}'


@pytest.mark.parametrize(
    "data", ["x" * 9000, {"rows": [{"text": "x" * 300}] * 500}, {str(number): number for number in range(5000)}]
)
def test_a_long_result_is_visibly_shortened_and_stays_json(data):
    text = compact(data, READER, 2000)
    assert 500 < len(text) <= 2000
    assert "…" in str(json.loads(text))
