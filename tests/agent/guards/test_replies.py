import pytest

from bot.agent.guards import replies

NO_ANSWERS = """
I don't know.
Sorry, I couldn't find anything about iguanas in the handbook.
The handbook doesn't say. You may want to ask HR.
The handbook does not cover that.
There is nothing about pets in the handbook. Would you like me to ask a person?
I searched the handbook but found nothing on this. HR should be able to help.
That isn't covered in the handbook.
I'm sorry, but I can only help with office work.
I have no information about that; please contact your manager.
The handbook has no answer to that.
抱歉，手册里没有找到相关内容。建议询问人事部。
我不知道。
""".strip().splitlines()

ANSWERS = """
Probably.
Your plan doesn't cover eczema.
The handbook doesn't allow pets.
I couldn't find it, but it is ten days.
I don't know, probably yes.
The handbook doesn't mention it, so you are free to.
The handbook doesn't say. Most companies give ten days.
You get ten days. Does that help?
手册里没有提到，不过通常是十天。
""".strip().splitlines()


@pytest.mark.parametrize("reply", NO_ANSWERS)
def test_a_reply_that_has_no_answer_is_known_by_its_words(reply):
    assert (replies.admits_no_answer(reply), replies.gives_an_answer(reply)) == (True, False)


@pytest.mark.parametrize("reply", ANSWERS)
def test_anything_more_is_an_answer(reply):
    assert replies.gives_an_answer(reply)


def test_anything_that_the_model_says_it_cannot_do_is_no_answer():
    assert replies.admits_no_answer("I can't look up sports results. I can help with office matters.")


@pytest.mark.parametrize("reply", ["Send me the order number and the amount.", "I'll need your floor."])
def test_asking_back_needs_no_question_mark(reply):
    assert replies.asks_back(reply)
