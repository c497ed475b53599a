import pytest

from bot.agent.confirmations import yes_or_no
from bot.handoff.phrases import asks_for_a_person, gives_no_reason
from bot.locale.corrections import correction, takes_back
from bot.locale.decoration import undecorated

DECORATIONS = [
    *("{} :+1:", "{}:+1::skin-tone-3:", "👍🏽 {}", "{} 🙋‍♀️ :party-parrot:", "{} :100:!", ":wave: {} ❤️"),
    *(
        "*{}*",
        "_{}_",
        "`{}`",
        "```\n{}\n```",
        "*_{}_*",
        "**{}**",
        "“{}”",
        '"{}"',
        "「{}」",
        "> {}",
        "*{}* :pray:",
        "*{} 🙏*",
    ),
]


@pytest.mark.parametrize("decoration", DECORATIONS)
@pytest.mark.parametrize(
    ("read", "message", "meaning"),
    [
        (yes_or_no, "yes", True),
        (yes_or_no, "好的", True),
        (yes_or_no, "no thanks", False),
        (takes_back, "cancel that", True),
        (correction, "make it 3pm instead", "3pm"),
        (asks_for_a_person, "talk to a human", True),
        (gives_no_reason, "talk to a human", True),
    ],
)
def test_emoji_and_styles_change_no_meaning(read, message, meaning, decoration):
    assert read(decoration.format(message)) == meaning


@pytest.mark.parametrize(
    "message",
    [
        *(
            "yes :-1:",
            "yes :-1::skin-tone-2:",
            "ok :x:",
            "👎🏿 yes",
            "yes ❌",
            "sure :no_entry_sign:",
            "yes :thumbsdown:",
        ),
        *(
            "ok :man-gesturing-no:",
            "yes :thinking_face:",
            "*yes* :+1: :blob_nope:",
            "~yes~",
            "*~yes~*",
            "好~不行~",
            "👍",
        ),
        *(
            "yes 😡",
            "sure 🙄",
            "ok ⏸️",
            "yes ⚠️",
            "yes 🙂‍↔️",
            "好 🤷‍♀️",
            "yes :shrug:",
            "ok :broken_heart:",
            "yes :our-own:",
        ),
    ],
)
def test_a_yes_that_is_contradicted_or_struck_through_is_no_answer(message):
    assert yes_or_no(message) is None


@pytest.mark.parametrize(
    "message", ["ok :ok_hand:", "yes :white_check_mark:", "~no~ yes", "好~", "yes :notebook:", "yes ✔️🎉", "好的 😊"]
)
def test_these_are_a_yes(message):
    assert yes_or_no(message) is True


@pytest.mark.parametrize(("read", "message"), [(takes_back, "~cancel that~"), (asks_for_a_person, "~talk to a human~")])
def test_what_is_struck_through_is_not_said(read, message):
    assert not read(message)


@pytest.mark.parametrize("text", ["10:30:45", "2*3*4", "2 * 3 * 4", "snake_case_name", "2~3pm or 4~5pm", "it's Ann's"])
def test_these_are_no_decoration(text):
    assert undecorated(text) == text
