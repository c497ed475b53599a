import pytest

from bot.slack.render.markdown import to_mrkdwn


@pytest.mark.parametrize(
    ("markdown", "mrkdwn"),
    [
        ("**bold**, *slanted* and ~~gone~~", "*bold*, _slanted_ and ~gone~"),
        ("## **Rooms**\n- Fuji\n  - screen\n- Etna", "*Rooms*\n\n• Fuji\n    • screen\n• Etna"),
        ("3. three\n4. four", "3. three\n4. four"),
        ("[your bank](https://example.com/a?b=1&c=2)", "your bank (<https://example.com/a?b=1&amp;c=2>)"),
        ("[https://a.example](https://b.example)", "https://a.example (<https://b.example>)"),
        ("![chart](https://example.com/c.png)", "chart (<https://example.com/c.png>)"),
        ("See https://example.com/a_b.", "See <https://example.com/a_b>."),
        ("`a<b`\n```py\nx & y\n```", "`a&lt;b`\n\n```\nx &amp; y\n```"),
        ("| Room | Seats |\n|---|---|\n| Fuji | 6 |", "*Room* · *Seats*\nFuji · 6"),
        ("2*3*4 = 24", "2*3*4 = 24"),
        ("&lt;!here&gt;", "&lt;!here&gt;"),
    ],
)
def test_the_models_markdown_becomes_mrkdwn(markdown, mrkdwn):
    assert to_mrkdwn(markdown) == mrkdwn
