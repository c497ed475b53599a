from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.agent.guards.details import Names
from bot.agent.guards.evidence import Evidence, ToolResult
from bot.agent.guards.records import Reading, Records
from bot.contract.tools import ReadTool

READING = Reading(Names([["Fuji", "Fuji East", "Etna"]]), datetime(2030, 12, 30, 9, tzinfo=ZoneInfo("Europe/Berlin")))
BOOKING = {"room": "Fuji", "start": "2031-01-02T13:30Z", "end": "2031-01-02T15:00Z"}


def unsourced(sentence, data=BOOKING, arguments=None):
    return list(Records(Evidence([], [ToolResult(ReadTool(), arguments, data)]), READING).find_unsourced(sentence))


@pytest.mark.parametrize(
    "sentence",
    [
        "Fuji, Thursday, 2 January 2031, 14:30–16:00",
        "Fuji on Thu Jan 2 from 2:30pm to 4pm",
        "fuji on the 2nd at half past two",
        "Fuji, 1/2/2031, until 4",
        "Fuji,1月2日(週四)下午兩點半到四點",
        "Fuji,星期四 14 点 30 分",
        "Etna isn't booked on Friday",
        "I could try Etna at 5pm",
    ],
)
def test_any_spelling_of_a_records_details_has_a_source(sentence):
    assert unsourced(sentence) == []


@pytest.mark.parametrize(
    ("sentence", "named"),
    [
        ("Fuji on Friday, 2 January", "Friday"),
        ("Fuji tomorrow", "tomorrow"),
        ("Fuji East on Thursday", "Fuji East"),
        ("Fuji, 13:30", "13:30"),
        ("Fuji, 4pm", "4pm"),
        ("Fuji, 2:30am", "2:30am"),
        ("Fuji, 14:30–17:00", "14:30–17:00"),
        ("Fuji,下週四", "下週四"),
        ("Fuji,一月十二日", "一月十二日"),
    ],
)
def test_a_wrong_detail_is_named_as_it_is_written(sentence, named):
    assert unsourced(sentence) == [named]


def test_a_free_slot_bears_out_no_booking_and_a_booking_no_free_slot():
    data = {"taken": [BOOKING], "free_times": [{"start": "2031-01-02T16:00", "end": "2031-01-02T18:00"}]}
    for sentence in ("Fuji is taken at 3pm", "Fuji is free at 5pm"):
        assert unsourced(sentence, data, {"room": "fuji"}) == []
    for sentence in ("Fuji is free at 3pm", "Fuji is taken at 5pm"):
        assert unsourced(sentence, data, {"room": "fuji"})
