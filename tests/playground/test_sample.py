from contextlib import closing
from datetime import timedelta

import pytest

from bot.cli.skipping import play_through
from bot.playground import sample
from bot.playground.microsoft import Microsoft
from bot.playground.room_calendar import SampleCalendar
from bot.playground.sample import EMPLOYEE
from bot.playground.sample.suggestions import suggestions
from bot.playground.weather import Weather
from bot.workflow import managers


@pytest.fixture
def outlook():
    with closing(Microsoft()) as service:
        yield service


@pytest.fixture
def office(outlook, office):
    """The test office, with the demo's config, calendars and weather, and no model."""
    office.weather.close()
    office.weather = Weather(office.clock, sample.CITY)
    (folder := office.folder / "sample").mkdir()
    env = sample.sample_settings(folder, office.shop, office.weather, outlook, office.mailbox)
    config = folder / sample.CONFIG.name
    offline = config.read_text(encoding="utf-8").replace("handbook: {", "embeddings: off\nhandbook: {embeddings: off, ")
    config.write_text(offline, encoding="utf-8")
    sample.add_departments(office.workspace)
    SampleCalendar(outlook, office.workspace)
    with office.configure(env).without_model().steward.write() as tx:
        managers.store(tx, sample.MANAGERS)
    return office


@pytest.mark.parametrize("language", ["en", "zh-Hant", "zh-Hans"])
def test_every_suggestion_is_answered_with_no_model(office, language):
    for user in (EMPLOYEE, sample.APPROVER, sample.ADMIN):
        for text in suggestions()[language][user]:
            answers = office.command(user, text) if text.startswith("/") else office.say(user, text)
            assert answers, text
            assert "only simple requests" not in answers.words, text


@pytest.mark.parametrize("language", ["en", "zh-Hant", "zh-Hans"])
def test_the_suggested_purchase_passes_two_stages_and_becomes_a_ticket(office, language):
    [wish] = [text for text in suggestions()[language][EMPLOYEE] if "500" in text]
    [offer] = office.say(EMPLOYEE, wish)
    office.press(EMPLOYEE, offer, "Open the form")
    assert not office.submit(office.form(EMPLOYEE), item="Laptop")
    office.approve(sample.LEAD, *office.cards(sample.LEAD))
    office.approve(sample.ACCOUNTANT, *office.cards(sample.FINANCE))
    assert "Laptop, $1,500.00" in office.posts(sample.IT).words


def test_asking_for_leave_brings_its_form_and_asking_about_it_the_handbook(office):
    for text in ("I'd like to request leave", "request leave next Monday to Wednesday", "我想下周一到下周三请假"):
        assert "Leave: please fill in the form" in office.say(EMPLOYEE, text).words, text
    for text in ("how much annual leave do I get after 3 years?", "員工手冊關於婚假有什麼規定？"):
        assert "fill in the form" not in office.say(EMPLOYEE, text).words, text


def test_the_weather_is_known_in_its_own_city_and_others_and_says_that_it_is_made_up(office):
    for question, city in {"weather": "Berlin", "weather in berlin": "Berlin", "大阪天氣": "大阪"}.items():
        assert f"{city}, a made-up forecast now" in office.say(EMPLOYEE, question).words
    assert "can't find" in office.say(EMPLOYEE, "weather in Narnia").words


def test_skipping_ahead_plays_everything_on_the_way_in_order(office):
    office.command(EMPLOYEE, "briefing 9:10")
    office.say(EMPLOYEE, "remind me at 9:20 to call Sam")
    office.confirm(office.ask(EMPLOYEE, "book Denali today at 9:45"))
    office.ask(EMPLOYEE, "book Fuji tomorrow at 10")
    seen = len(office.posts(EMPLOYEE))

    play_through(office.process.services, lambda step: office.clock.advance(seconds=step.seconds), timedelta(hours=2))
    expected = [
        ("09:10", "Your briefing"),
        ("09:20", "Reminder: call Sam"),
        ("09:30", "Check in by"),
        ("09:55", "is released"),
        ("10:30", "1 decision is waiting"),
        ("11:00", "Decided by timeout"),
    ]
    for post, (hour, words) in zip(office.posts(EMPLOYEE)[seen:], expected, strict=True):
        assert words in post.words
        assert int(float(post.ts)) == office.at(hour, days=0).timestamp()
