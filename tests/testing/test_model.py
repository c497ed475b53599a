import anthropic
import pytest

from bot.testing.model import Model, failure, hang_up, together, use

HELLO = {"role": "user", "content": "Hello"}


@pytest.fixture(scope="module")
def model():
    model = Model()
    yield model
    model.close()


@pytest.fixture(scope="module")
def ask(model):
    with anthropic.Anthropic(api_key=model.api_key, base_url=model.url, max_retries=0) as client:
        yield lambda *messages, system="Be brief.": client.messages.create(
            model="claude-sonnet-5-6", max_tokens=100, system=system, messages=list(messages)
        )


def said(reply):
    return {"role": "assistant", "content": [block.to_dict(mode="json") for block in reply.content]}


def test_parallel_calls_each_need_their_result(model, ask):
    model.script(together(use("first", n=1), use("second")), "Done.")
    reply = ask(HELLO)
    results = [{"type": "tool_result", "tool_use_id": b.id} for b in reply.content if b.type == "tool_use"]
    with pytest.raises(anthropic.BadRequestError, match="tool_result"):
        ask(HELLO, said(reply), {"role": "user", "content": results[:1]})
    assert ask(HELLO, said(reply), {"role": "user", "content": results}).content[-1].text == "Done."


def test_thinking_is_bound_to_all_that_came_before_it(ask):
    reply = ask(HELLO)
    with pytest.raises(anthropic.BadRequestError, match="different conversation"):
        ask(HELLO, said(reply), HELLO, system="Be long.")


@pytest.mark.parametrize(
    ("step", "error"), [(failure(529), anthropic.OverloadedError), (hang_up(), anthropic.APIConnectionError)]
)
def test_a_scripted_failure_reaches_the_sdk_as_its_own_error(model, ask, step, error):
    model.script(step)
    with pytest.raises(error):
        ask(HELLO)
