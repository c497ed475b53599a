from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from bot.contract.notices import Notice, restored, stored
from bot.locale import Day, Duration, Link, Listing, Mention, Moment, Money, Reader, Span, plural, t
from bot.locale.catalogue import language_of

NOON = datetime(2030, 3, 4, 12, tzinfo=UTC)
HOUR = timedelta(hours=1)
BERLIN = Reader("en", ZoneInfo("Europe/Berlin"), NOON)

READINGS = [
    (Moment(NOON), "Mon, Mar 4 13:00"),
    (Day(date(2031, 1, 2)), "Thu, Jan 2, 2031"),
    (Span(NOON, NOON + HOUR, "Europe/Paris"), "Mon, Mar 4 13:00–14:00"),
    (Span(NOON, NOON + HOUR, "America/New_York"), "Mon, Mar 4 13:00–14:00 (07:00–08:00 in New York)"),
    (Span(NOON + 10 * HOUR, NOON + 12 * HOUR), "Mon, Mar 4 23:00 – Tue, Mar 5 01:00"),
    (Money(Decimal("1290.5"), "USD"), "$1,290.50"),
    (Duration(timedelta(minutes=90)), "1 hour 30 minutes"),
    (Listing(["a", Mention("U1"), 2000]), "a, U1, and 2,000"),
    (Listing(["a", "b"], with_and=False), "a, b"),
    (Link("https://example.com", t("photo")), "photo (https://example.com)"),
    (plural("{count} room", "{count} rooms", 1), "1 room"),
    (t("Title: {title}", title="{title} {0.x} 12"), "Title: {title} {0.x} 12"),
]


@pytest.mark.parametrize(("part", "words"), READINGS)
def test_a_part_reads_the_same_after_it_was_stored(part, words):
    assert BERLIN.read(part) == words
    assert BERLIN.read(restored(stored(Notice(part))).text) == words


@pytest.mark.parametrize(
    ("locale", "language"), [("zh-TW", "zh-Hant"), ("zh-CN", "zh-Hans"), ("en-GB", "en"), ("de-DE", None), ("", None)]
)
def test_a_slack_locale_chooses_the_language(locale, language):
    assert language_of(locale) == language
