import pytest

from bot.contract.notices import Notice
from bot.locale import Markdown
from tests.slack.render.drawing import draw, styled, unparsed


@pytest.mark.parametrize(
    ("markdown", "mrkdwn"),
    [
        ("**bold**, *slanted* and ~~gone~~", "*bold*, _slanted_ and ~gone~"),
        ("## **Rooms**\n- Fuji\n  - screen\n- Etna", "*Rooms*\n\n• Fuji\n    • screen\n• Etna"),
        ("3. three\n4. four", "3. three\n4. four"),
        ("[your bank](https://example.com/a?b=1&c=2)", "your bank (<https://example.com/a?b=1&amp;c=2>)"),
        ("[https://a.example](https://b.example)", "<https://a.example> (<https://b.example>)"),
        ("![chart](https://example.com/c.png)", "chart (<https://example.com/c.png>)"),
        ("See https://example.com/a_b.", "See <https://example.com/a_b>."),
        ("`a<b`\n```py\nx & y\n```", "`a&lt;b`\n\n```\nx &amp; y\n```"),
        ("| Room | Seats |\n|---|---|\n| Fuji | 6 |", "*Room* · *Seats*\nFuji · 6"),
        ("> One\n> two\n\nAfter", "> One\n> two\n\nAfter"),
        ("See https://example.com/_builds/__main__", "See <https://example.com/_builds/__main__>"),
        ("&lt;!here&gt;", "&lt;!here&gt;"),
    ],
)
def test_markdown_keeps_its_styles(markdown, mrkdwn):
    assert draw(Notice(Markdown(markdown))).words == mrkdwn


@pytest.mark.parametrize(
    "text", ["2*3*4 = 24", "rm -rf build/*_old ~/tmp", "rm src/*.o lib/*.a", "rm *.o lib/*", "__init__.py"]
)
def test_marks_that_are_no_emphasis_stay(text):
    message = draw(Notice(Markdown(text)))
    assert (unparsed(message), styled(message)) == (text, [])


@pytest.mark.parametrize("markdown", ["`` a `b` *c* &amp; ``", "```sh\na `b` *c* &amp;\n```"])
def test_code_is_exact(markdown):
    assert unparsed(draw(Notice(Markdown(markdown)))) == "a `b` *c* &amp;"


def test_a_style_may_begin_inside_chinese():
    assert styled(draw(Notice(Markdown("請在**下班之前**歸還")))) == [("下班之前", "bold")]


@pytest.mark.parametrize(
    ("markdown", "styles"),
    [
        ("**注意：**離開時**務必**歸還", [("注意：", "bold"), ("務必", "bold")]),
        ("請看**「規定」**第三條", [("「規定」", "bold")]),
        ("**會議室：**Fuji", [("會議室：", "bold")]),
        ("Fuji**已預訂**", [("已預訂", "bold")]),
        ("共**50%**的人，*（暫定）*明天", [("50%", "bold"), ("（暫定）", "italic")]),
        ("~~取消。~~改期", [("取消。", "strike")]),
    ],
)
def test_a_style_that_touches_chinese_shows_no_marks(markdown, styles):
    assert styled(draw(Notice(Markdown(markdown)))) == styles


def test_styles_nested_too_deeply_to_read_stay_text():
    text = "*" * 1400 + "a" + "*" * 1400
    assert unparsed(draw(Notice(Markdown(text)))) == text


def test_stars_that_hide_something_in_chinese_stay():
    text = "帳號是****，密碼是****，請保密"
    assert unparsed(draw(Notice(Markdown(text)))) == text
