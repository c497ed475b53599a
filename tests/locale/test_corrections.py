import pytest

from bot.locale.corrections import begins_by_taking_back, changes_mind, correction, takes_back


@pytest.mark.parametrize(
    "message",
    [
        *("cancel that", "Cancel that please!", "never mind", "nvm", "Oh wait, scratch that.", "no, forget it"),
        *("actually I don’t need it anymore", "I changed my mind", "sorry, withdraw my request", "never mind, thanks"),
        *("nah forget about it", "ugh, cancel that", "cancel it :pray:", "forget I asked 🙈", "等等，先別訂"),
        *("取消", "算了", "不用了，謝謝", "先不订了", "幫我取消剛才的請求", "不好意思，不要了"),
    ],
)
def test_a_plain_taking_back_is_one(message):
    assert takes_back(message)


@pytest.mark.parametrize(
    "message",
    [
        *("never mind the weather", "don't cancel that", "cancel my booking", "cancel Fuji on Friday", "no", "wait"),
        *("did you cancel that?", "how do I cancel", "stop the reminders", "不要取消", "取消明天的預訂", ""),
    ],
)
def test_other_words_take_nothing_back(message):
    assert not begins_by_taking_back(message)


def test_a_taking_back_that_goes_on_is_not_plain():
    assert begins_by_taking_back("forget it, we will meet at my desk")
    assert not takes_back("forget it, we will meet at my desk")


@pytest.mark.parametrize(
    ("message", "words"),
    [
        ("actually make it 3pm", "3pm"),
        ("No, Friday.", "Friday"),
        ("sorry, I meant 10:30", "10:30"),
        ("Etna instead please", "Etna"),
        ("could you change it to 2 hours?", "2 hours"),
        ("不對，改成下午三點", "下午三點"),
        ("book Etna tomorrow", None),
        ("actually, book Etna too", None),
        ("make it up to the customer", None),
        ("nobody is coming", None),
    ],
)
def test_a_correction_gives_what_it_asks_for(message, words):
    assert correction(message) == words


@pytest.mark.parametrize("message", ["book Etna instead", "no, book Etna for Friday at ten", "sorry, 3pm", "forget it"])
def test_these_go_back_on_a_request(message):
    assert changes_mind(message)


@pytest.mark.parametrize(
    "message", ["sorry, book Etna for Friday", "No rush, but I need Etna on Friday", "book Etna for the retro then"]
)
def test_these_are_requests_of_their_own(message):
    assert not changes_mind(message)
