import random
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.locale.times import When, read_when

NEW_YORK = ZoneInfo("America/New_York")  # in 2027 its clocks change on 14 March and 7 November


def at(text):
    return datetime.fromisoformat(f"2027-{text}").replace(tzinfo=NEW_YORK)


WEDNESDAY = at("03-03 10:20")


def each(table):
    return [(phrase, *expected) for phrases, *expected in table for phrase in phrases.split(" | ")]


STARTS = [
    ("tomorrow 2pm | 2 P.M. tomorrow | tmr at 2 | tomorrow, 14:00 | tomorrow 1400 | Thu. @ two o'clock", "03-04 14:00"),
    ("tomorrow afternoon at 2 | 2 in the afternoon tomorrow | for 2pm tomorrow | tomorrow 2 sharp", "03-04 14:00"),
    ("Friday 2.30 | the day after tomorrow at half past two | in 2 days at two thirty", "03-05 14:30"),
    ("March 5th, 2027 at 2:30 PM | 2027-03-05T14:30 | the fifth of March 2:30 | Friday 5 at 2:30", "03-05 14:30"),
    ("3/25 9a | 25/3 at 9 | the twenty-fifth at nine | 25.03.2027 0900 | Thursday 25 March 9am", "03-25 09:00"),
    ("next Tuesday at noon | Tuesday of next week at 12 | this coming Tuesday 12pm", "03-09 12:00"),
    ("next Wednesday at 7 | a week from today at 7am", "03-10 07:00"),
    ("the 2nd at 6 | the 2nd of next month at 6pm", "04-02 18:00"),
    ("quarter to one | 12:45 | this Wednesday at twelve forty-five", "03-03 12:45"),
    ("tonight at 8 | 8 this evening | 今晚8点 | 今天晚上八點", "03-03 20:00"),
    ("midnight | midnight tonight | 今晚12点", "03-04 00:00"),
    ("tomorrow at 2 in the morning | tomorrow 02:00 | 明天凌晨两点", "03-04 02:00"),
    ("in half an hour | 30 min from now | 半小時後 | 三十分钟以后", "03-03 10:50"),
    ("now | right now | 現在", "03-03 10:20"),
    ("明天下午两点 | 明天下午兩點整 | 明天2点 | 明天１４：００ | 周四14时 | 明天 2pm", "03-04 14:00"),
    ("後天上午十點一刻 | 周五十点十五分 | 這個禮拜五早上10:15 | ３月５日（五）１０：１５", "03-05 10:15"),
    ("下週二中午十二點 | 下个星期二12点 | 二〇二七年三月九号12点 | 9號12點", "03-09 12:00"),
    ("明天中午一点零五分", "03-04 13:05"),
]

RANGES = [
    ("tomorrow 2-3pm | from 2 to 3 tomorrow | between two and three tomorrow", "03-04 14:00", "03-04 15:00"),
    ("from 2pm tomorrow until 3pm | for an hour tomorrow at 2", "03-04 14:00", "03-04 15:00"),
    ("明天下午两点到三点 | 從明天下午2點至3點 | 明天2-3点 | 明天14:00～15:00", "03-04 14:00", "03-04 15:00"),
    ("tomorrow 11-1 | tomorrow 11-1pm | tomorrow morning 11 till 1 | 明天上午11点到1点", "03-04 11:00", "03-04 13:00"),
    ("tomorrow 9 to 10pm | tomorrow evening 9-10 | 明晚9点到10点", "03-04 21:00", "03-04 22:00"),
    ("tomorrow 9:00-22:00 | tomorrow 9am-10pm | 明天9点到晚上10点", "03-04 09:00", "03-04 22:00"),
    ("tomorrow 10-12pm | tomorrow 10 to noon | 明天上午十点到中午十二点", "03-04 10:00", "03-04 12:00"),
    ("tomorrow 11pm-1am | tomorrow 11-1am | 明天晚上11点到凌晨1点", "03-04 23:00", "03-05 01:00"),
    ("tomorrow 10pm-12am | 10pm to midnight tomorrow | tomorrow 22:00-24:00", "03-04 22:00", "03-05 00:00"),
    ("at 3 for 1.5h | 3pm for an hour and a half | 下午三点一个半小时", "03-03 15:00", "03-03 16:30"),
    ("for the next hour | now until 11:20 | 从现在到11点20", "03-03 10:20", "03-03 11:20"),
]

WINDOWS = [
    ("tomorrow | on Thursday | March 4 | 明天 | 週四", "03-04 00:00", "03-05 00:00"),
    ("Friday afternoon | 星期五下午", "03-05 12:00", "03-05 18:00"),
    ("this morning | 今天上午", "03-03 10:20", "03-03 12:00"),
]

LENGTHS = [
    ("for 90 min | 1.5h | for one and a half hours | for 1h30m | 一個半小時 | 1.5小时 | 一小时三十分钟", 90),
    ("half an hour | for thirty minutes | 半小时 | 半個鐘頭", 30),
]

REFUSALS = [
    (" | tomorrow at | 3pm with Sam | not tomorrow | 明天3点不行", "words left over"),
    ("3pm EST | 2027-03-05T14:00Z | 2027-03-05T20:00-05:00 | tomorrow 20:00 -0500 | 北京时间3点", "time zone"),
    ("every Monday at 3 | Mondays at 3 | 每周一3点", "recurrence"),
    ("9am | today at 9 | yesterday 3pm | this Monday | March 1 at 2pm | 5 May 2020 | 这周一3点 | 昨天3点", "past"),
    ("Thursday March 5 | tomorrow Friday | tomorrow morning at 3pm | 3-4pm for 2 hours", "contradiction"),
    ("tomorrow morning 9-11pm | 3月5日周四 | 明天上午14点", "contradiction"),
    ("Feb 30 | April 31 | tomorrow 2:75 | tomorrow 25:00 | for 0 minutes | 13月1日", "impossible"),
    ("tomorrow 4-3pm | tomorrow 3pm-2pm | tomorrow 5 to 3 | tomorrow 3-3 | 明天下午4点到3点", "backwards"),
    ("March 14 2:30am | November 7 1:30am | March 14 1am-2:30am", "clock change"),
    ("later | after 3pm | until 3pm | next week | tomorrow 2 or 3 | for 2-3 hours", "vague"),
    ("晚一点 | 明天早一点 | 明天下午三四点 | 3点前", "vague"),
    ("next Friday | Wednesday at 3 | Sunday next week | the second Friday | 03/04 | 3 May 4 | May 3-4", "which day"),
    ("12am tomorrow | Friday at midnight | 10pm-2am on Friday | 明天凌晨12点", "which day"),
    ("ten to two | half three | tomorrow 10-12am | tomorrow 11am-12am | tomorrow 14h | 一点五小时", "which time"),
    ("tomorrow 01:30-02:30pm | tomorrow 1-12pm | 明天三点一刻钟", "which time"),
    ("3 | tomorrow for 4 | tomorrow at 101 | tomorrow 2 10pm", "a room or a head count"),
]


@pytest.mark.parametrize(("phrase", "start"), each(STARTS))
def test_a_start_is_read_with_no_end(phrase, start):
    assert read_when(phrase, WEDNESDAY) == When(at(start).date(), at(start))


@pytest.mark.parametrize(("phrase", "start", "end"), each(RANGES))
def test_a_range_or_a_length_gives_the_end(phrase, start, end):
    assert read_when(phrase, WEDNESDAY) == When(at(start).date(), at(start), at(end))


@pytest.mark.parametrize(("phrase", "opens", "closes"), each(WINDOWS))
def test_a_day_with_no_time_gives_what_is_left_of_it(phrase, opens, closes):
    assert read_when(phrase, WEDNESDAY) == When(at(opens).date(), window=(at(opens), at(closes)))


@pytest.mark.parametrize(("phrase", "minutes"), each(LENGTHS))
def test_a_length_may_stand_alone(phrase, minutes):
    assert read_when(phrase, WEDNESDAY) == When(length=timedelta(minutes=minutes))


@pytest.mark.parametrize(("phrase", "doubt"), each(REFUSALS))
def test_a_phrase_in_doubt_is_not_read(phrase, doubt):
    assert read_when(phrase, WEDNESDAY) is None, doubt


def test_a_day_keeps_its_length_until_a_start_is_known():
    when = read_when("tomorrow for 2 hours", WEDNESDAY)
    assert when.day == date(2027, 3, 4)
    assert when.start is None
    assert when.length == timedelta(hours=2)


def test_a_date_long_gone_means_next_year():
    assert read_when("Jan 10", WEDNESDAY).day == date(2028, 1, 10)


def test_tomorrow_just_after_midnight_is_the_next_calendar_day():
    assert read_when("tomorrow 9am", at("03-03 00:30")).start == at("03-04 09:00")


@pytest.mark.parametrize("phrase", ["next Monday", "Tuesday next week", "下周二"])
def test_next_week_is_in_doubt_on_a_sunday(phrase):
    assert read_when(phrase, at("03-07 10:00")) is None


def test_now_is_the_next_whole_minute():
    assert read_when("now", at("03-03 10:20:15")).start == at("03-03 10:21")


@pytest.mark.parametrize("phrase", ["March 14 at 1am for 2 hours", "November 7 at 12:30am for 2 hours"])
def test_a_length_is_real_time_across_a_clock_change(phrase):
    when = read_when(phrase, WEDNESDAY)
    assert when.end.astimezone(UTC) - when.start.astimezone(UTC) == timedelta(hours=2)


def test_now_must_have_a_zone():
    with pytest.raises(ValueError, match="time zone"):
        read_when("tomorrow", WEDNESDAY.replace(tzinfo=None))


def test_any_jumble_is_refused_or_read_as_time_ahead():
    chance = random.Random(7)
    phrases = [row[0] for table in (STARTS, RANGES, WINDOWS, LENGTHS, REFUSALS) for row in each(table)]
    read = 0
    for _ in range(10_000):
        words = " ".join(chance.sample(phrases, chance.randint(1, 2))).split()
        text = " ".join(word for word in words if chance.random() < 0.8)
        text = "".join(str(chance.randrange(13)) if c.isdigit() and chance.random() < 0.3 else c for c in text)
        near = chance.choice([WEDNESDAY, at("03-13 00:00"), at("11-06 00:00"), at("12-30 00:00")])
        now = (near.astimezone(UTC) + timedelta(seconds=chance.randrange(2 * 86400))).astimezone(NEW_YORK)
        if when := read_when(text, now):
            read += 1
            first, last = when.window or (when.start, when.end)
            assert first or when.length > timedelta(), text
            assert not first or first.timestamp() >= now.timestamp(), text
            assert not first or first.date() == when.day, text
            assert not last or last.timestamp() > first.timestamp(), text
    assert read > 1000
