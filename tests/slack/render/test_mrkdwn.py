import pytest

from bot.slack.render.mrkdwn import decode


@pytest.mark.parametrize(
    ("sent", "typed"),
    [
        ("&amp;lt; &lt;b&gt;", "&lt; <b>"),
        ("<http://example.com|example.com> <https://example.com/?a&amp;b>", "example.com https://example.com/?a&b"),
        ("<https://example.com|the plan>", "the plan (https://example.com)"),
        ("<mailto:a@example.com|a@example.com>", "a@example.com"),
        ("<@U1|ann> in <#C1|general>, <!here>", "<@U1> in #general, @here"),
    ],
)
def test_slacks_encoding_is_taken_off(sent, typed):
    assert decode(sent) == typed
