import pytest

from bot.config.environment import read_environment
from bot.config.problems import SetupError


@pytest.fixture
def token_from(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SLACK_BOT_TOKEN", raising=False)

    def read(text, encoding="utf-8"):
        (tmp_path / ".env").write_bytes(text.encode(encoding))
        return read_environment()["SLACK_BOT_TOKEN"]

    return read


@pytest.mark.parametrize("text", ["\ufeffSLACK_BOT_TOKEN=xoxb-1\r\n", 'export SLACK_BOT_TOKEN = "xoxb-1 " # ours'])
def test_a_token_is_read_as_people_write_it(token_from, text):
    assert token_from(text) == "xoxb-1"


@pytest.mark.parametrize(
    ("text", "encoding", "message"),
    [
        ("A=1\n\nSLACK_BOT_TOKEN: xoxb-1", "utf-8", "line 3: write NAME=value"),
        ("SLACK_BOT_TOKEN=“xoxb-1”", "utf-8", "curly quote"),
        ("SLACK_BOT_TOKEN=xoxb-1", "utf-16", "UTF-8"),
        ("SLACK_BOT_TOKEN=xoxb-1", "utf-16-le", "UTF-8"),
    ],
)
def test_a_mistake_is_named_without_the_secret(token_from, text, encoding, message):
    with pytest.raises(SetupError, match=message) as refusal:
        token_from(text, encoding)
    assert "xoxb-1" not in str(refusal.value)
