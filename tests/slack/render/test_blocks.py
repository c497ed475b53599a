import re
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.contract.forms import Form, FormField, Option
from bot.contract.notices import Button, Call, Fact, Line, Notice, Press, Visit
from bot.locale import Code, Link, Markdown, Mention, Money, Reader, Span, t
from bot.playground.block_kit import accept_blocks, accept_view
from bot.playground.surfaces import nodes
from bot.slack.render import blocks, modals

NOW = datetime(2030, 1, 7, 8, tzinfo=UTC)
READER = Reader("en", ZoneInfo("Europe/Berlin"), NOW)


def draw(notice):
    message = blocks.message(READER, notice)
    accept_blocks(message["blocks"])
    assert 0 < len(message["text"]) <= 4000
    return message


def texts(message):
    return [node["text"] for node in nodes(message["blocks"]) if node.get("type") == "mrkdwn"]


def test_a_long_title_or_reason_is_visibly_shortened_and_amounts_and_times_are_not():
    sentence = t(
        "Pay for {title}: {amount}, {when}",
        title="x" * 5000,
        amount=Money(Decimal("1234567.89"), "USD"),
        when=Span(NOW, NOW + timedelta(hours=1)),
    )
    notice = Notice(sentence, sentence, [Fact("What", sentence)], [Line(sentence)], [sentence], [sentence])
    message = draw(notice)
    assert "\n".join(texts(message)).count("x…: $1,234,567.89, Mon, Jan 7 09:00–10:00") == 6
    assert "$1,234,567.89" in message["text"]


def test_text_that_fits_is_not_shortened():
    assert "word " * 300 + "end" in texts(draw(Notice("Hi", facts=[Fact("Why", "word " * 300 + "end", wide=True)])))[1]


@pytest.mark.parametrize("wrap", [str, Markdown, Code, lambda text: Link("https://example.com", text)])
def test_nobodys_text_can_ping_or_link(wrap):
    message = draw(Notice(wrap("<!channel> @here <@U0ADMIN1> & <#C1>")))
    assert not re.search("<[!@#]", texts(message)[0] + message["text"])
    assert all(node["verbatim"] for node in nodes(message["blocks"]) if node.get("type") == "mrkdwn")


@pytest.mark.parametrize("url", ["!channel", "@U0ADMIN1", "javascript:alert(1)"])
def test_a_link_to_anything_but_the_web_or_mail_stays_text(url):
    assert texts(draw(Notice(Link(url, "see")))) == ["see"]


def test_a_persons_text_cannot_become_a_style():
    assert not re.search("[*_~`]|^&gt;", texts(draw(Notice("> *a* _b_ ~c~ `d` ```e```")))[0])


def test_marks_that_cannot_be_a_style_are_left_alone():
    assert texts(draw(Notice("snake_case, 2*3 and 4 * 5"))) == ["snake_case, 2*3 and 4 * 5"]


def test_a_card_is_laid_out_for_a_phone():
    facts = [Fact("Room", "Fuji"), Fact("Who", Mention("U0EMP1")), Fact("Why", "To plan", wide=True)]
    buttons = [Button("Yes", Press("decision.approve", "R1:1:1"), "primary")]
    message = draw(Notice("Do it", "Book?", facts, warnings=["Late"], small_print=["Soon"], buttons=buttons))
    assert [block["type"] for block in message["blocks"]] == [*["section"] * 4, "context", "actions"]
    assert len(message["blocks"][1]["fields"]) == 2
    assert texts(message) == ["*Book?*\nDo it", "*Room*\nFuji", "*Who*\n<@U0EMP1>", "*Why*\nTo plan", "⚠ Late", "Soon"]


@pytest.mark.parametrize("between", [" & ", "\n", ""])
def test_a_long_answer_is_split_and_nothing_is_lost(between):
    answer = between.join(f"w{number}" for number in range(3000))
    pieces = texts(draw(Notice(Markdown(answer))))
    assert len(pieces) > 3
    assert "".join("".join(pieces).split()) == "".join(answer.replace("&", "&amp;").split())
    assert not any(re.search("&(?!amp;)", piece) for piece in pieces)


def test_a_code_block_that_is_split_stays_code():
    pieces = texts(draw(Notice(Code("row of a table\n" * 500))))
    assert len(pieces) > 1
    assert all(piece.startswith("```") for piece in pieces)
    assert all(piece.endswith("```") for piece in pieces)


def test_too_many_lines_give_way_to_the_warnings_and_buttons():
    lines = [Line(f"line {number}", [Button("Go", Call("go"))]) for number in range(80)]
    message = draw(Notice("Many", lines=lines, warnings=["Careful"], buttons=[Button("Yes", Call("yes"))]))
    assert texts(message)[-2:] == ["There is more than fits here.", "⚠ Careful"]
    assert message["blocks"][-1]["type"] == "actions"


def test_a_button_that_slack_would_refuse_does_not_cost_the_message():
    buttons = [Button("Big", Call("go", {"a": "x" * 3000})), Button("Odd", Visit("nowhere")), Button("Go", Call("go"))]
    [only] = draw(Notice("Pick", buttons=buttons))["blocks"][-1]["elements"]
    assert only["text"]["text"] == "Go"


def test_a_choice_among_hundreds_offers_them_all():
    field = FormField("desk", "Desk", "choice", "d222", [Option(f"d{n}", f"Desk {n} " * 20) for n in range(250)])
    view = modals.modal(READER, Form("A title far too long for a modal", "Go", [field]), "form", {})
    element = accept_view(view, "modal")[0]["element"]
    assert [len(group["options"]) for group in element["option_groups"]] == [100, 100, 50]
    assert element["initial_option"]["value"] == "d222"


WORDS = st.builds(
    lambda text, times: text * times, st.text("a *_`<>&\n|[]()#字", max_size=9), st.sampled_from([1, 500])
)
PARTS = st.one_of(
    WORDS, st.builds(Markdown, WORDS), st.builds(Code, WORDS), st.builds(Link, st.just("https://a.example"), WORDS)
)
BUTTONS = st.lists(st.builds(Button, WORDS, st.just(Call("go"))), max_size=3)


@settings(max_examples=20, derandomize=True, deadline=None, database=None)
@given(
    PARTS, PARTS, st.lists(st.builds(Fact, PARTS, PARTS, st.booleans()), max_size=3), st.builds(Line, PARTS, BUTTONS)
)
def test_any_notice_keeps_slacks_limits(text, title, facts, line):
    assert draw(Notice(text, title, facts * 6, [line], [text], [title], line.buttons * 10))["blocks"]
