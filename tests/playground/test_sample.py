from datetime import timedelta

import pytest

from bot.cli.skipping import play_through
from bot.playground import sample
from bot.playground.sample import EMPLOYEE
from bot.playground.sample.suggestions import suggestions
from bot.playground.weather import Weather


@pytest.fixture
def office(office):
    """The test office, with the demo's config and weather, and no model."""
    office.weather.close()
    office.weather = Weather(office.clock, sample.CITY)
    (folder := office.folder / "sample").mkdir()
    env = sample.sample_settings(folder, office.shop, office.weather)
    config = folder / sample.CONFIG.name
    offline = config.read_text(encoding="utf-8").replace("handbook: {", "embeddings: off\nhandbook: {embeddings: off, ")
    config.write_text(offline, encoding="utf-8")
    return office.configure(env).without_model()


@pytest.mark.parametrize("language", ["en", "zh-Hant", "zh-Hans"])
def test_every_suggestion_is_answered_with_no_model(office, language):
    for user in (EMPLOYEE, sample.APPROVER, sample.ADMIN):
        for text in suggestions()[language][user]:
            answers = office.command(user, text) if text.startswith("/") else office.say(user, text)
            assert answers, text
            assert "only simple requests" not in answers.words, text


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
