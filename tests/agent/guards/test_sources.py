import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.agent.guards.evidence import Evidence, ToolResult
from bot.agent.guards.sources import Sources
from bot.contract.tools import ReadTool, WriteTool

CLOCK = "Local time: Monday 2030-01-07 09:00, Europe/Berlin"


class Sum(ReadTool):
    computes = True


def worked_out(expression, result):
    return ToolResult(Sum(), {"expression": expression}, {"expression": expression, "result": result})


def unsourced(answer, said="", *results):
    return Sources.of(Evidence([said], results)).find_unsourced(answer)


@pytest.mark.parametrize(
    ("said", "answer"),
    [
        ("1000", "1,000, or 1k, or 1.000, or 1 000, or a thousand, or 一千元"),
        ("1000.5", "€1.000,50 or $1,000.50"),
        ("12.5", "It costs 12.50, or 12,50 €."),
        ("0.85", "85%, or 85 percent, or 百分之八十五"),
        ("85%", "a share of 0.85"),
        ("14", "fourteen days, 十四天, １４天"),
        ("十四天", "**14** days"),
        ("两个人", "2 people"),
        ("two hundred and twelve", "212, 二百一十二元, 兩百一十二元"),
        ("25000", "2.5万, 两万五元, 25k, twenty-five thousand"),
        ("33.3333", "about 33.33, or 33"),
        ("for an hour", "60 minutes, or 1 hour, or 一小时"),
        ("90 minutes", "1.5 hours, 一个半小时, one and a half hours"),
        ("order SO-1042", "Order 1042 has shipped."),
    ],
)
def test_other_spellings_of_a_number_share_its_source(said, answer):
    assert unsourced(answer, said) == []


@pytest.mark.parametrize(
    "answer",
    [
        "Fuji is free on Tuesday, January 8, 2030 from 2 to 3 pm, and 14:30–16:00.",
        "On 2030-01-08, 8 Jan, the 8th, 8.1.2030, 1/8 or Tue 8.",
        "It is taken at two, at 4, between 10 and 11, and 2-3pm (UTC+1).",
        "2030年1月8日（週二）下午兩點到三點半，或 1 月 9 日 14 点 30 分，十五号也行。",
        "1. Water the ficus\n2. Call back\n3) Rest\n**4.** Go home",
        "Two options:\n- Fuji\n- Etna",
        "See R-7F3K2, SO-1042, #17, L3, leave-2024.md and https://example.com/a/17.",
        "There are 60 minutes in an hour, 24 hours a day, 7 days a week. A year has 365 days. We are open 24/7.",
        "一年有365天，一天有24小时。",
        "Which one do you mean? One moment.",
        "请等一下，十分抱歉，万一不行我们一起看第二个。你想订哪一天？",
    ],
)
def test_dates_times_numbering_ids_and_constants_need_no_source(answer):
    assert unsourced(answer) == []


@pytest.mark.parametrize(
    ("answer", "number"),
    [
        ("You get 365 days a year.", "365"),
        ("你每年有365天年假。", "365"),
        ("You have 9 days left.", "9"),  # though it is 09:00
        ("You have nine left.", "nine"),
        ("你还剩九天。", "九"),
        ("It is capped at 20 days.", "20"),
        ("The limit is capped at 45.", "45"),
        ("It takes from 3 to 5 days.", "3"),
        ("You may 12 times.", "12"),
        ("We refund 100% of it.", "100"),
        ("Reply within 24 hours.", "24"),
        ("The fee is USD50.", "50"),
        ("- 17 seats", "17"),
        ("你有163小时。", "163"),
    ],
)
def test_an_invented_number_is_named(answer, number):
    assert number in unsourced(answer, f"{CLOCK} I have 1 year of service")


def test_a_calculation_is_a_source_only_if_its_operands_have_one():
    said = "14 days, 5 used"
    assert unsourced("9 days", said, worked_out("14 - 5", "9")) == []
    assert unsourced("9 days", said, worked_out("5 + 9", "14")) == ["9"]
    assert unsourced("9 days", said, worked_out("9", "9")) == ["9"]
    assert unsourced("360 days", said, worked_out("365 - 5", "360")) == ["360"]


def test_calculations_chain_and_may_use_unit_constants():
    steps = worked_out("14 - 5", "9"), worked_out("9 * 24", "216"), worked_out("round(216 * (1 + 0.19), 2)", "257.04")
    assert unsourced("257.04", "14 days, 5 used, 19% more", *steps) == []
    assert unsourced("257.04", "14 days, 19% more", *steps) == ["257.04"]


@pytest.mark.parametrize(
    "result",
    [
        ToolResult(ReadTool(), {"query": "147 hours"}, {"query": "147 hours", "passages": []}),
        ToolResult(ReadTool(), {"query": "147 hours"}, {"query": "147 hours", "passages": [{"text": "Ask HR."}]}),
        ToolResult(ReadTool(), {"query": "147"}, {"query": "147", "passages": [{"text": "Ask HR."}]}),
        ToolResult(ReadTool(), {"id": "147"}, {"error": "There is no 147."}, failed=True),
        ToolResult(WriteTool(), {"text": "147 hours left"}, {"receipt": "Added: 147 hours left"}),
    ],
)
def test_an_echo_of_the_models_argument_is_no_source(result):
    assert unsourced("147 hours", "", result) == ["147"]


def test_what_a_search_finds_is_a_source_even_if_it_was_searched_for():
    found = ToolResult(ReadTool(), {"query": "14 days"}, {"passages": [{"text": "Leave is 14 days."}]})
    assert unsourced("14 days", "", found) == []


def test_items_may_be_counted_and_a_span_measured():
    span = {"start": "2030-01-08T14:00+01:00", "end": "2030-01-08T16:00+01:00"}
    listed = ToolResult(ReadTool(), {}, {"items": [span | {"open": number < 4} for number in range(5)]})
    assert unsourced("5 bookings, four of them open, 2 hours each", "", listed) == []
    assert unsourced("6 bookings, 3 hours each", "", listed) == ["6", "3"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("0123456789.,:-% k一两十百万点半天٣²éİſK\n") | st.text())
def test_a_text_is_its_own_source(text):
    assert unsourced(text, text) == []


def test_an_afternoon_hour_may_be_given_on_the_twelve_hour_clock():
    assert unsourced("Tomorrow 2-3.", "14:00 to 15:00") == []
    assert unsourced("2 days", "14:00 to 15:00") == ["2"]
