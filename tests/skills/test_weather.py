import pytest

from bot.contract.notices import Call
from bot.playground.sample import EMPLOYEE
from bot.testing.model import use


def test_the_weather_is_off_unless_config_has_it(office, routed):
    assert "get_weather" not in office.steward.registry.tools
    assert routed("weather") == {"weather": None}


def test_a_day_is_forecast_for_the_office(office):
    words = office.open(weather=office.weather.settings).say(EMPLOYEE, "will it rain tomorrow?").words
    assert "Sampleton" in words
    assert "Tue, Jan 8: light rain, 7°C to 13°C, 80% chance" in words
    assert "Jan 9" not in words


def test_the_model_is_given_plain_words(office):
    office.open(weather=office.weather.settings).say(EMPLOYEE, "coat or not", use("get_weather"), "A coat.")
    assert '"sky":"partly cloudy"' in office.model.results()[-1]["content"]


def test_coordinates_units_and_the_key_are_sent(office):
    chosen = {"latitude": 0, "longitude": 9.5, "units": "imperial", "key_env": "METEO_KEY"}
    office.open({"METEO_KEY": "sample-key"}, weather=office.weather.settings | chosen)
    assert "°F" in office.say(EMPLOYEE, "weather").words
    [query] = office.weather.queries
    assert query["latitude"] == "0.0"
    assert query["temperature_unit"] == "fahrenheit"
    assert query["apikey"] == "sample-key"


def test_an_answer_is_kept_for_a_while(office):
    office.open(weather=office.weather.settings)
    office.say(EMPLOYEE, "weather")
    office.say(EMPLOYEE, "weather tomorrow")
    assert len(office.weather.queries) == 2  # the place, and its forecast
    office.advance(minutes=11)
    office.say(EMPLOYEE, "weather")
    assert len(office.weather.queries) == 4


@pytest.mark.parametrize("place", ["Atlantis", "Sampleton, France"])
def test_an_unknown_place_is_refused_by_name(office, place):
    office.open(weather=office.weather.settings)
    assert f"can't find a place called “{place}”" in office.say(EMPLOYEE, f"weather in {place}").words


def test_an_outage_is_a_tool_failure_that_passes(office):
    office.weather.down = True
    assert "didn't work" in office.open(weather=office.weather.settings).say(EMPLOYEE, "weather").words
    office.weather.down = False
    office.advance(minutes=1)
    assert "Sampleton" in office.say(EMPLOYEE, "weather").words


def test_a_place_and_a_day_are_read_right_or_left_to_the_model(office, routed):
    office.open(weather=office.weather.settings)
    wanted = {
        "What's the weather like in Oslo on Friday?": Call("get_weather", {"place": "Oslo", "day": "2030-01-11"}),
        "weather for tomorrow": Call("get_weather", {"day": "2030-01-08"}),
        "明天台北天氣如何？": Call("get_weather", {"place": "台北", "day": "2030-01-08"}),
        "明天会下雨吗": Call("get_weather", {"day": "2030-01-08"}),
        "weather in Oslo next month": None,
        "weather in Oslo and Rome": None,
        "what is the forecast for sales": None,
        "昨天天气怎么样": None,
    }
    assert routed(*wanted) == wanted


@pytest.mark.parametrize(
    ("written", "found"),
    [
        ("Zürich", "Zürich, Switzerland"),
        ("Austin, TX", "Austin, Texas"),
        ("Austin,Texas, USA", "Austin, Texas"),
        ("Portland, OR :umbrella:", "Portland, Oregon"),
    ],
)
def test_a_place_is_found_as_people_write_it(office, written, found):
    places = [
        {"name": "Zürich", "country": "Switzerland"},
        {"name": "Austin", "admin1": "Minnesota", "short": "MN"},
        {"name": "Austin", "admin1": "Texas", "short": "TX"},
        {"name": "Portland", "admin1": "Oregon", "short": "OR"},
    ]
    office.weather.places += [{"latitude": 1, "longitude": 2, **place} for place in places]
    assert f"{found} now" in office.open(weather=office.weather.settings).say(EMPLOYEE, f"weather in {written}").words


@pytest.mark.parametrize(("message", "language"), [("weather in São Paulo", "en"), ("台北天氣", "zh")])
def test_only_a_chinese_name_is_looked_up_in_chinese(office, message, language):
    office.open(weather=office.weather.settings).say(EMPLOYEE, message)
    assert office.weather.queries[0]["language"] == language
