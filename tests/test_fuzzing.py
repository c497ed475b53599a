"""Gives each of our own parsers jumbles of its words. `FUZZ_EXAMPLES=20000` makes this the long form."""

import json
import os
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from html import escape
from zoneinfo import ZoneInfo

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from bot.agent import confirmations, router
from bot.agent.guards import claims, replies, scope
from bot.agent.guards.details import Names
from bot.agent.guards.evidence import Evidence
from bot.agent.guards.records import Reading, Records
from bot.agent.guards.sources import Sources
from bot.agent.guess import reading
from bot.agent.llm import text_calls
from bot.config.hours import parse_hours
from bot.config.terms import parse_duration
from bot.contract.notices import Notice, OpenForm
from bot.contract.refusals import Refusal
from bot.handoff import phrases
from bot.locale import cells, corrections
from bot.locale.times import read_when
from bot.playground.sample import ADMIN, COLLEAGUE, EMPLOYEE
from bot.runtime import people
from bot.runtime.importing.report import RowError
from bot.skills.booking.domain.recurrence import Recurrence
from bot.skills.booking.domain.slots import Slot
from bot.skills.booking.importing import dates, values
from bot.skills.booking.phrases import corrections as booking_corrections
from bot.skills.calculator.arithmetic import calculate
from bot.skills.handbook import html, passages, sites
from bot.slack.render import markdown, mrkdwn
from bot.slack.render.rich_text import rich_text
from bot.workflow.commands import run_command
from bot.workflow.context import TransactionContext

FUZZ = settings(
    derandomize=True,
    deadline=None,
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 100)),
    suppress_health_check=list(HealthCheck),
)
NOW = datetime(2030, 3, 30, 9, 30, tzinfo=ZoneInfo("Europe/Berlin"))  # the clocks change that night
ODD = ["0", "00", "1", "2", "12", "24", "31", "60", "99", "0.00000001", "9" * 30, "9" * 5000, "٣", "²", "İ", "ſ", "\n"]
TIMES = (
    "today|tomorrow|friday|next|this|week|month|year|feb|may|29th|2030|2199-12-31|9999-12-31|25/12|at|from|to|until|for|in"
    "|now|-|:|.|am|pm|2:30|2-3pm|noon|midnight|tonight|morning|half past|quarter to|hours|minutes|days|twenty|one|h|d"
    "|明天|下周|五|十|零|点|半|下午|凌晨|晚上|到|小时|分钟|月|号|年|后|现在|刻"
)
REQUESTS = (
    "Fuji|Etna|a room|for 8|people|with a screen|every|other|monday|weekday|daily|times|each month|my booking"
    '|by|free|is|my to-do list|milk|"|SO-1042|order|because|%|+|of'
    "|每周|每天|共|次|人|會議室|改到|待辦|please|谢谢|*|`|~|:+1:|👍|,|?"
)
OPENINGS = (
    "|book Fuji|book a room|is Fuji free|move my booking to|extend my booking by|extend Fuji until|cancel my booking"
    "|close Fuji|my bookings|todo: milk by|add|what is|refund|weather in|what time is it in|brief me at|訂Fuji|把|每天"
    "|book Fuji every monday at 3|book Fuji daily 2-3pm for|book Fuji daily 2-3pm until|actually|no,|talk to a human"
)


def jumbles(*vocabularies, longest=8):
    """Return a strategy for texts of these words, and odd ones, with or without spaces."""
    word = st.sampled_from([word for words in vocabularies for word in words.split("|")])
    piece = st.one_of(word, word, word, st.sampled_from(ODD), st.characters(exclude_categories=["Cs"]))
    pieces = st.lists(st.tuples(piece, st.sampled_from([" ", " ", ""])), max_size=longest)
    return pieces.map(lambda pairs: "".join(word + space for word, space in pairs).strip())


MESSAGES = st.tuples(st.sampled_from(OPENINGS.split("|")), jumbles(TIMES, REQUESTS, longest=5)).map(" ".join)


@pytest.fixture
def context(office):
    """An employee's context, in an office with every skill on and a booking to talk about."""
    office.open_shop(weather=office.weather.settings)
    office.confirm(office.ask(EMPLOYEE, "book Fuji tomorrow 2-3pm"))
    with office.steward.read() as tx:
        yield TransactionContext(tx, people.actor(tx, EMPLOYEE))


@FUZZ
@given(MESSAGES)
def test_the_router_gives_a_known_tool_or_a_notice_or_nothing(context, message):
    understood = router.understand(context, message)
    assert understood is None or isinstance(understood, Notice) or understood.tool in context.tx.registry.tools


@FUZZ
@given(MESSAGES | jumbles(TIMES, REQUESTS, "remind me|to|in|earlier|longer|$|元|前"))
def test_every_extractor_gives_a_known_tool_or_nothing(context, message):
    guesses = [reading.extract(context, intent, message) for intent in context.tx.registry.intents.values()]
    assert {guess.tool for guess in guesses if guess} <= context.tx.registry.tools.keys()


@FUZZ
@given(jumbles(TIMES, "Etna|for 8|people|人", longest=4))
@example(words="fıve people")
def test_a_corrected_booking_ends_after_it_starts(office, context, words):
    changes = booking_corrections.understand(context, words, Slot(office.at("14:00"), office.at("15:00"))) or {}
    assert "start" not in changes or datetime.fromisoformat(changes["start"]) < datetime.fromisoformat(changes["end"])


@FUZZ
@given(MESSAGES | jumbles("yes|no|ok|好|cancel that|make it|3pm|human|转|人工|thanks|,|.|!"))
def test_an_emoji_at_the_end_changes_no_answer(message):
    readers = (confirmations.yes_or_no, corrections.takes_back, corrections.correction, phrases.asks_for_a_person)
    assert [read(f"{message} 🙏") for read in readers] == [read(message) for read in readers]


@FUZZ
@given(jumbles(TIMES, longest=5))
def test_a_time_is_never_past_and_ends_after_it_starts(text):
    when = read_when(text, NOW)
    moments = [moment.timestamp() for moment in (NOW, when and when.start, when and when.end) if moment]
    assert moments == sorted(moments)


@FUZZ
@given(jumbles("+|-|*|/|//|%|**|^|(|)|(|)|,|.|e|e99|1000|0.5|sqrt(|round(|min(|abs(|of|x|³|="))
def test_a_calculation_is_finite_or_refused(expression):
    with suppress(Refusal):
        assert calculate(expression).value.is_finite()


@FUZZ
@given(jumbles("s|m|h|d|.|-|e", longest=3))
@example("0.00000001 s")
def test_a_duration_is_above_zero_or_refused(text):
    with suppress(ValueError):
        assert parse_duration(text) > timedelta()


@FUZZ
@given(jumbles("mon|fri|sunday|-|–|,|:|9:00|18:00|24:00|9-17|22-6", longest=5))
def test_opening_hours_open_before_they_close_or_are_refused(text):
    with suppress(ValueError):
        assert all(opens < closes for _, opens, closes in parse_hours(text).periods)


@FUZZ
@given(jumbles(";|,|;BYDAY=|MO|-1FR|;BYMONTHDAY=|;BYSETPOS=|;COUNT=|;INTERVAL=|;UNTIL=|20300231|21991231|T250000Z|-1"))
def test_a_rule_of_repetition_reads_back_or_is_refused(parts):
    with suppress(Refusal):
        rule = Recurrence.parse(f"FREQ=MONTHLY{parts}", NOW)
        assert Recurrence.parse(rule.as_rrule(), NOW) == rule


@FUZZ
@given(st.data(), jumbles(TIMES, f"on|off|L3|booking|all|fuji|revoke|<@{COLLEAGUE}>|{EMPLOYEE}|2h|7d|'", longest=4))
def test_a_command_answers_or_refuses(office, data, arguments):
    name = data.draw(st.sampled_from(sorted(office.steward.registry.commands)))
    with suppress(Refusal):
        answer = run_command(office.steward, people.admit(office.steward, ADMIN), f"{name} {arguments}")
        assert isinstance(answer, Notice | OpenForm)


@FUZZ
@given(jumbles("<|>|&|&lt;|&amp;|@U1|#C1|!here|https://a.example|:+1:") | st.text("<>|@#!&;lt"))
def test_decoding_gives_back_what_was_typed(typed):
    assert mrkdwn.decode(escape(typed, quote=False)) == typed.strip()


@FUZZ
@given(jumbles("*|**|_|~~|`|```|#|>|-|1.|[|](|)|![|<|\\|注意|：|word|https://a.example|&#0;|\n\n|---", longest=12))
def test_markdown_gives_no_empty_text_which_slack_refuses(source):
    parts = [part for block in rich_text(markdown.parse(source)) for part in block["elements"]]
    assert all(element.get("text") or element.get("url") for part in parts for element in part["elements"])


@FUZZ
@given(
    jumbles('tool: |action: |add_todo|add_todo(|args: |text=|{"name": "add_todo",|"input":|{|}|[|]|(|)|"|,|*|1e999|1j')
)
def test_a_call_in_text_has_arguments_that_can_be_stored(text):
    tools = [{"name": "add_todo", "input_schema": {"properties": {"text": {}}}}]
    blocks = text_calls.understand([{"type": "text", "text": text}], tools)
    assert all(json.dumps(block, allow_nan=False) for block in blocks)


@FUZZ
@given(jumbles(TIMES, "I have|booked|已为你|預訂|sorry|%|,|$|k|hundred|万|and a half|1,234|1.234,5|“|”|?", longest=12))
@example("1 and a half weeks")
@example("两个半小时")
def test_an_answer_is_its_own_source_and_breaks_no_guard(answer):
    replies.admits_no_answer(answer), replies.gives_an_answer(answer), replies.asks_back(answer)
    evidence, reading = Evidence([answer]), Reading(Names([["Fuji"]]), datetime(2030, 1, 7, 9, tzinfo=UTC))
    for sentence in scope.sentences(answer, evidence, reading.names):
        list(claims.claims(sentence)), list(Records(evidence, reading).find_unsourced(sentence.text))
    assert Sources.of(Evidence([answer])).find_unsourced(answer) == []


@FUZZ
@given(st.lists(st.text('a ",;\n', min_size=1)))
def test_a_list_in_a_cell_reads_back(items):
    assert cells.split(cells.join(items)) == items


@FUZZ
@given(jumbles(TIMES, "2030-01-08|8/1/30|T|Z|UTC|+99|+02:00|Europe/Berlin|(|)|45000.5|24:00|PT|1,000|/", longest=5))
@example("9" * 30 + " h")
def test_an_imported_cell_is_read_or_refused(cell):
    with suppress(RowError):
        assert isinstance(dates.DateParser(True, NOW.date()).read("start", cell), dates.DateParts)
    with suppress(RowError):
        assert values.length(cell) >= timedelta()
    with suppress(RowError):
        assert (values.headcount("seats", cell) or 0) >= 0


@FUZZ
@given(
    st.sampled_from(["", "---\n", "+++\n", "<table><tr>"]),
    jumbles(
        "\n---\n|\n+++\n|title: |title=|[|]|{|&a|*a|!!|? |{%|%}|{{|}}|{% raw %}|{% endraw %}|<!--|-->|`|# |\n\n|leave"
        "|<sup>|</sup>|<td|<tr>|<table>|rowspan=|colspan=|>|<ol start=|<li>",
        longest=12,
    ),
)
def test_any_page_gives_passages_with_words_in_them(opening, rest):
    known, page = sites.front_matter(opening + rest)
    texts = (sites.without_tags(page, known), html.as_markdown(sites.without_tags(page, known, is_html=True)))
    assert all(passage.text.strip() for text in texts for passage in passages.split("page.md", text))
