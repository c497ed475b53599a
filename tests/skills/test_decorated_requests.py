import pytest

from bot.contract.notices import Call
from bot.playground.sample import EMPLOYEE

BOOK = "book Fuji tomorrow 2-3pm"


def test_emoji_and_styles_change_no_request(routed):
    decorations = ["*{}*", "`{}`", "_{}_.", "“{}”", "```{}```", "> {}", "{} :pray::skin-tone-2:", "👋 *{}* 🙏."]
    decorations += ["hi 👋 {}", "{} 🙏 thanks", "hello :wave: *{}* :pray: thank you!", "▶️ {}"]
    for request in (BOOK, "訂明天下午兩點的Fuji", "2*3*4", "add milk to my to-do list", "what time is it in Tokyo?"):
        plain, *decorated = routed(request, *(one.format(request) for one in decorations)).values()
        assert isinstance(plain, Call)
        assert decorated == [plain] * len(decorations)


def test_styles_inside_a_request_change_nothing(routed):
    plain, styled = routed(BOOK, "book *Fuji* _tomorrow_ `2-3pm`").values()
    assert styled == plain


def test_a_to_do_keeps_its_own_emoji_and_marks(routed):
    wanted = {
        "todo: buy cake 🎂": "buy cake 🎂",
        "👍 todo: :tada: party :tada:": ":tada: party :tada:",
        "*todo: buy cake 🎂* 🙏": "buy cake 🎂",
        "*todo:* buy cake 🎂": "buy cake 🎂",
        "add 🎂 *big* cake to my to-do list 🙏": "🎂 *big* cake",
        "todo: check the log at 10:30:45": "check the log at 10:30:45",
    }
    assert {message: call.arguments["text"] for message, call in routed(*wanted).items()} == wanted


def test_a_title_keeps_its_own_emoji_and_marks(routed):
    [call] = routed('book *Fuji* tomorrow 2-3pm for "🎉 *Big* party" 🙏').values()
    assert call.arguments["title"] == "🎉 *Big* party"


def test_a_request_that_is_struck_through_or_contradicted_is_left_to_the_model(routed):
    assert not any(routed(f"~{BOOK}~", f"*~{BOOK}~* 🙏", "~help~", f"{BOOK} :x:", f"❌ {BOOK}").values())


def test_a_yes_with_an_emoji_confirms(office):
    office.ask(EMPLOYEE, f"*{BOOK}*")
    office.say(EMPLOYEE, "yes :+1:")
    assert len(office.bookings()) == 1


def test_a_yes_with_a_thumb_down_confirms_nothing(office):
    office.ask(EMPLOYEE, BOOK)
    office.say(EMPLOYEE, "yes :-1:", "Which do you mean?")
    assert office.bookings() == []


def test_cancel_in_italics_is_as_unclear_about_a_cancellation_as_it_is_without(office):
    office.confirm(office.ask(EMPLOYEE, BOOK))
    office.ask(EMPLOYEE, "cancel my booking")
    assert "not sure which you mean" in office.say(EMPLOYEE, "_cancel that_").words


@pytest.mark.parametrize("correction", ["make it *4pm* :pray:", "_actually 4pm_"])
def test_a_decorated_correction_needs_no_model(office, correction):
    office.ask(EMPLOYEE, BOOK)
    office.confirm(office.ask(EMPLOYEE, correction))
    assert [booking.start for booking in office.bookings()] == [office.at("16:00")]


@pytest.mark.parametrize(
    "message", ["谢谢 " * 40 + "大家", "接" * 11_000, "list " * 100 + "x"], ids=["谢谢", "接", "list"]
)
def test_a_message_of_one_word_repeated_is_answered(office, message):
    assert office.say(EMPLOYEE, message, "Hello.").words == "Hello."
