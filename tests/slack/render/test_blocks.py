import re
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.contract.forms import Form, FormField, Option
from bot.contract.notices import Button, Call, Fact, Line, Notice, Press, Visit
from bot.locale import Code, Link, Markdown, Mention, Money, Span, t
from bot.playground.block_kit import accept_view
from bot.slack.render import modals
from tests.slack.render.drawing import NOW, READER, draw, of_type, styled, unparsed

GO = Button("Go", Call("go"))
APPROVE = Button("Yes", Press("decision.approve", "R1:1:1"), "primary")
PLACES = {
    "text": Notice,
    "title": lambda text: Notice("Hi", text),
    "sentence": lambda text: Notice(t("Run *{what}* for {who}", what=text, who=Mention("U1"))),
    "label": lambda text: Notice("Hi", facts=[Fact(text, "x")]),
    "fact": lambda text: Notice("Hi", facts=[Fact("What", text)]),
    "line": lambda text: Notice("Hi", lines=[Line(text)]),
    "line with a button": lambda text: Notice("Hi", lines=[Line(text, [GO])]),
    "warning": lambda text: Notice("Hi", warnings=[text]),
    "small print": lambda text: Notice("Hi", small_print=[text]),
    "code": lambda text: Notice(Code(text)),
}
EXACT = ["rm -rf build/*_old ~/tmp", "https://a.example/__main__?a&lt;", "`a` ```b```", "> a", "a:key:b", "a  *\n\tb"]


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("text", EXACT)
def test_others_text_shows_exactly_wherever_it_is(place, text):
    assert text in unparsed(draw(PLACES[place](text)))


def test_a_notification_has_the_exact_characters_and_no_styles():
    assert draw(Notice(t("*Run* {what}", what="a/*_b & c"), "`x`")).text == "`x`\nRun a/*_b &amp; c"


def test_a_form_shows_its_question_exactly():
    [block] = accept_view(modals.modal(READER, Form("Edit", "Go", [], "rm *_a*"), "form", {}), "modal")
    assert block["elements"][0]["elements"] == [{"type": "text", "text": "rm *_a*"}]


def test_only_stewards_own_shortcode_on_a_button_is_an_emoji():
    message = draw(Notice("Hi", buttons=[replace(GO, label=t(":key: Open")), replace(GO, label="a:key:b")]))
    assert [label.get("emoji") for label in of_type(message, "plain_text")] == [None, False]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("cat \u202etxt.sh", "cat [U+202E]txt.sh"),
        ("pass\u200bword\x1b\r", "pass[U+200B]word[U+001B][U+000D]"),
        ("ad\u200dmin 字\U000e0041", "ad[U+200D]min 字[U+E0041]"),
        ("👩\u200d💻 1\ufe0f\u20e3 می\u200cروم", "👩\u200d💻 1\ufe0f\u20e3 می\u200cروم"),
    ],
)
def test_invisible_characters_are_spelled_out_unless_a_script_needs_them(text, shown):
    assert draw(Notice(text)).words == shown


@pytest.mark.parametrize(
    ("sentence", "styles"),
    [
        (t("*a* _b_ ~c~ `d *e*`"), [("a", "bold"), ("b", "italic"), ("c", "strike"), ("d *e*", "code")]),
        (t("*a _{b}_*", b="*"), [("a ", "bold"), ("*", "bold", "italic")]),
        (t("Try `/steward {name}`.", name="a`b"), [("/steward a`b", "code")]),
        (t("*{heading}*", heading=t("*Rooms*")), [("Rooms", "bold")]),
        (t("請在*下班之前*歸還"), [("下班之前", "bold")]),
        (t("snake_case_name, {a}*{b}*{a} and 4 * 5 * 6", a="2", b="3"), []),
    ],
)
def test_own_sentences_keep_their_styles(sentence, styles):
    assert styled(draw(Notice(sentence))) == styles


def test_own_sentences_keep_their_quotations_code_and_emoji():
    message = draw(Notice(t(":tada: at 12:30:00\n> {said}\n```{code}```", said="a\nb", code="*c*")))
    assert message.words == ":tada: at 12:30:00\n> a\n> b\n```\n*c*\n```"
    assert of_type(message, "emoji") == [{"type": "emoji", "name": "tada"}]


def test_a_long_title_or_reason_is_visibly_shortened_and_amounts_and_times_are_not():
    sentence = t(
        "Pay for {title}: {amount}, {when}",
        title="x" * 5000,
        amount=Money(Decimal("1234567.89"), "USD"),
        when=Span(NOW, NOW + timedelta(hours=1)),
    )
    notice = Notice(sentence, sentence, [Fact("What", sentence)], [Line(sentence)], [sentence], [sentence])
    message = draw(notice)
    assert message.words.count("x…: $1,234,567.89, Mon, Jan 7 09:00–10:00") == 6
    assert "$1,234,567.89" in message.text


@pytest.mark.parametrize("place", ["title", "text", "fact"])
@pytest.mark.parametrize(("length", "is_cut"), [(2000, False), (5000, True)])
def test_what_is_to_be_approved_is_whole_or_warns_that_it_is_not(place, length, is_cut):
    message = draw(replace(PLACES[place]("&" * length), buttons=[APPROVE]))
    assert ("&" * length not in unparsed(message), "⚠ Some of this is too long" in message.words) == (is_cut, is_cut)


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("wrap", [str, Markdown, lambda text: Link("https://example.com", text)])
def test_nobodys_text_can_ping(place, wrap):
    text = "<!channel> @here <@U0ADMIN1> & <#C1>"
    message = draw(PLACES[place](text if place == "code" else wrap(text)))
    assert not re.search("<(!|@U0|#)", message.words + message.text)
    assert all(node["verbatim"] for node in of_type(message, "mrkdwn"))


@pytest.mark.parametrize("url", ["!channel", "@U0ADMIN1", "javascript:alert(1)"])
def test_a_link_to_anything_but_the_web_or_mail_stays_text(url):
    assert draw(Notice(Link(url, "see"))).words == "see"


def test_a_card_is_laid_out_for_a_phone():
    facts = [Fact("Room", "Fuji"), Fact("Who", Mention("U0EMP1")), Fact("Why", "To plan", wide=True)]
    message = draw(Notice("Do it", "Book?", facts, warnings=["Late"], small_print=["Soon"], buttons=[APPROVE]))
    types = [block["type"] for block in message.blocks]
    assert types == ["rich_text", "section", "rich_text", "rich_text", "context", "actions"]
    assert message.words == "*Book?*\nDo it\n*Room*\nFuji\n*Who*\n<@U0EMP1>\n*Why*\nTo plan\n⚠ Late\nSoon\nYes"


def test_plain_words_with_marks_stay_small_or_beside_their_button():
    message = draw(Notice("Hi", lines=[Line("mend *_old", [GO])], small_print=["a_b waits", t("Use `this`.")]))
    assert [block["type"] for block in message.blocks] == ["rich_text", "section", "context", "context"]


@pytest.mark.parametrize("wrap", [Markdown, Code])
def test_nothing_of_a_long_answer_is_lost(wrap):
    answer = " & ".join(f"w{number}" for number in range(1000))
    message = draw(Notice(wrap(answer)))
    assert unparsed(message) == answer
    assert not re.search("&(?!amp;)", message.text)


def test_too_many_lines_give_way_to_the_warnings_and_buttons():
    lines = [Line(f"line {number}", [GO]) for number in range(80)]
    message = draw(Notice("Many", lines=lines, warnings=["Careful"], buttons=[APPROVE]))
    assert message.words.endswith("There is more than fits here.\n⚠ Careful\nYes")


def test_a_button_that_slack_would_refuse_does_not_cost_the_message():
    buttons = [Button("Big", Call("go", {"a": "x" * 3000})), Button("Odd", Visit("nowhere")), GO]
    assert draw(Notice("Pick", buttons=buttons)).buttons == ["Go"]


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
    WORDS,
    st.builds(t, WORDS),
    st.builds(Markdown, WORDS),
    st.builds(Code, WORDS),
    st.builds(Link, st.just("https://a.example"), WORDS),
)
BUTTONS = st.lists(st.builds(Button, WORDS, st.just(Call("go"))), max_size=3)


@settings(max_examples=20, derandomize=True, deadline=None, database=None)
@given(
    PARTS, PARTS, st.lists(st.builds(Fact, PARTS, PARTS, st.booleans()), max_size=3), st.builds(Line, PARTS, BUTTONS)
)
def test_any_notice_keeps_slacks_limits(text, title, facts, line):
    assert draw(Notice(text, title, facts * 6, [line], [text], [title], line.buttons * 10)).blocks
