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


def test_an_emoji_is_decoded_only_where_slack_says_that_it_is_one():
    sent = [
        {"type": "emoji", "name": "+1", "unicode": "1f44d-1f3fd", "skin_tone": 4},
        {"type": "emoji", "name": "our-logo"},
        {"type": "text", "text": " a:key:b"},
    ]
    blocks = [{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": sent}]}]
    assert decode(":+1::skin-tone-4::our-logo: a:key:b", blocks) == "👍🏽:our-logo: a:key:b"
