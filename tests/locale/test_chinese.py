"""What a person whose Slack is in Chinese sees."""

import re
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from bot.agent.router import fall_back, understand
from bot.contract.intents import Guess
from bot.contract.notices import Call
from bot.handoff.phrases import asks_for_a_person
from bot.locale import Day, Duration, Listing, Moment, Money, Reader, Span, t
from bot.locale.catalogue import TRANSLATED
from bot.playground.sample import ADMIN, APPROVER, EMPLOYEE
from bot.runtime import people
from bot.workflow.context import TransactionContext

NOON = datetime(2030, 3, 4, 12, tzinfo=UTC)
TAIPEI = ZoneInfo("Asia/Taipei")

# What is the same in every language: commands, mentions, links, references, and names from the office's config.
NOT_WORDS = re.compile(r"`[^`\n]+`|```.*?```|<[^>]+>|\b[\dA-Z]{10}\b|\b[\da-f]{12,}\b", re.DOTALL | re.ASCII)
NAMES = {"steward", "google", "outlook", "sample", "emma", "fuji", "etna", "boardroom", "screen"}


@pytest.fixture(params=["zh-TW", "zh-CN"])
def locale(request, office):
    for user in (EMPLOYEE, APPROVER, ADMIN):
        office.workspace.person(user).locale = request.param
    return request.param


def assert_chinese(locale, words, but=()):
    assert re.search("[一-鿿]", words)
    english = set(re.findall("[a-z]{3,}", NOT_WORDS.sub(" ", words).lower()))
    assert english - NAMES - set(but) == set(), words
    charset = {"zh-TW": "big5", "zh-CN": "gb2312"}[locale]
    assert [letter for letter in re.findall("[一-鿿]", words) if not letter.encode(charset, "ignore")] == []


def test_a_booking_is_chinese_from_its_card_to_its_undo(office, locale):
    card = office.ask(EMPLOYEE, "book Fuji tomorrow 2-3pm")
    assert_chinese(locale, card.words)
    assert {"zh-TW": "1月8日週二 14:00–15:00", "zh-CN": "1月8日周二 14:00–15:00"}[locale] in card.words
    assert card.buttons[0] == {"zh-TW": "核准", "zh-CN": "批准"}[locale]
    office.confirm(card)
    assert_chinese(locale, office.posts(EMPLOYEE).words)
    assert_chinese(locale, office.home(EMPLOYEE).words)
    office.undo(EMPLOYEE, office.posts(EMPLOYEE).having("run.undo")[0])
    assert office.runs()[0].state == "UNDONE"
    assert_chinese(locale, office.posts(EMPLOYEE).words)


def test_a_form_and_its_errors_are_chinese(office, locale):
    card = office.ask(EMPLOYEE, "book Fuji tomorrow 2-3pm")
    office.press(EMPLOYEE, card, "decision.edit")
    assert_chinese(locale, office.form(EMPLOYEE).words)
    for wrong in ({"attendees": -1}, {"end": office.at("09:00")}):
        [error] = office.edit(EMPLOYEE, card, **wrong).values()
        assert_chinese(locale, error)


def test_commands_answer_in_chinese(office, locale):
    office.open_shop().confirm(office.ask(EMPLOYEE, "book Fuji tomorrow 2-3pm"))
    scenarios = ("booking", "cancel", "close", "credit", "lookup", "refund", "todo", "delete", "memory", "reminder")
    for command in ("help", "pending", "level", "stats", "mode", "away", "briefing", "stop", "resume", "啥"):
        assert_chinese(locale, office.command(ADMIN, command).words, but=scenarios)
    assert_chinese(locale, office.command(ADMIN, f"audit {office.runs()[0].id}").words, but=scenarios)
    assert_chinese(locale, office.command(EMPLOYEE, "stop").words)


def test_asking_for_a_person_is_answered_in_chinese(office, locale):
    assert_chinese(locale, office.say(EMPLOYEE, "人工客服").words)


def meaning(context, text):
    if asks_for_a_person(text):
        return "a person"
    found = understand(context, text) or fall_back(context, text)
    assert found, f"the router does not understand {text!r}"
    if not isinstance(found, Call | Guess):
        return found
    return found.tool, {name: value for name, value in found.arguments.items() if name not in ("text", "query", "kind")}


def test_each_example_means_to_the_router_what_its_english_does(office, tmp_path):
    office.open_shop(weather=office.weather.settings, handbook={"path": str(tmp_path), "embeddings": "off"})
    office.confirm(office.ask(EMPLOYEE, "book Fuji tomorrow 11-12"))
    examples = [example for skill in office.steward.registry.skills.values() for example in skill.examples]
    assert t("will it rain tomorrow?") in examples
    with office.steward.read() as tx:
        context = TransactionContext(tx, people.actor(tx, EMPLOYEE))
        for example in examples:
            english, *chinese = (Reader(language, TAIPEI, NOON).read(example) for language in ("en", *TRANSLATED))
            assert {text: meaning(context, text) for text in chinese} == dict.fromkeys(
                chinese, meaning(context, english)
            )


@pytest.mark.parametrize(
    ("part", "traditional", "simplified"),
    [
        (Day(date(2031, 1, 2)), "2031年1月2日週四", "2031年1月2日周四"),
        (
            Span(NOON, NOON + timedelta(hours=1), "America/New_York"),
            "3月4日週一 20:00–21:00（紐約時間 07:00–08:00）",
            "3月4日周一 20:00–21:00（纽约时间 07:00–08:00）",
        ),
        (Duration(timedelta(minutes=90)), "1 小時 30 分鐘", "1 小时 30 分钟"),
        (Money(Decimal("1290.5"), "USD"), "US$1,290.50", "US$1,290.50"),
        (Money(Decimal(1290), "TWD"), "NT$1,290.00", "NT$1,290.00"),
        (Money(Decimal(1290), "CNY"), "CN¥1,290.00", "¥1,290.00"),
        (Listing(["玉山", "{0}", "Fuji"]), "玉山、{0} 和 Fuji", "玉山、{0} 和 Fuji"),
        (t("Book {resource}?", resource="Fuji"), "要預約 Fuji 嗎？", "要预订 Fuji 吗？"),
        (t("Book {resource}?", resource="玉山"), "要預約玉山嗎？", "要预订玉山吗？"),
    ],
)
def test_values_are_written_the_local_way(part, traditional, simplified):
    assert Reader("zh-Hant", TAIPEI, NOON).read(part) == traditional
    assert Reader("zh-Hans", TAIPEI, NOON).read(part) == simplified


def test_a_channel_is_told_the_zone_by_its_city():
    assert Reader("zh-Hant", TAIPEI, NOON, name_zone=True).read(Moment(NOON)) == "3月4日週一 20:00（台北時間）"
