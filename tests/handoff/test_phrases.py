import pytest

from bot.handoff.phrases import asks_for_a_person, gives_no_reason

REQUESTS = """
Talk to a human
human
Human!!
human please
a real person, please
agent
can I speak to a real person please
I want to talk to a human
I'd like to speak with someone about my booking
I need a human
This is useless. Get me a human.
I don't want a bot, I want a real person
I don't understand, let me talk to someone
could you connect me to a person?
please transfer me to support
put me through to an operator
is there a human I can talk to?
can a human look at this
How do I reach a human?
hand this over to a human
the room is wrong and I want to talk to a human
stop, talk to a person
ＨＵＭＡＮ
:wave: human
let me speak to a manager
get me someone real
I need help from a human
I can't book a room, talk to a human
talk to a human: my badge is broken
Human: my badge is broken
can I speak to someone - Fuji is flooded
talk to a person my laptop died
人工客服：门禁卡坏了
请找个人来
转人工
轉人工
人工
人工客服
帮我找客服
请帮我转接人工客服，谢谢
我要找真人
我想和真人说话
有人工客服吗？
不要机器人，转人工
""".strip().splitlines()

NEAR_MISSES = """
a room for the Human Resources review
I need a Human Resources room
I want to talk to Human Resources
book a room to talk to a real person from the bank
I need a room to talk to someone
a room for Sales, customer support, and Legal
remind me to speak to someone about the printer
I don't need a human
no need to talk to a human
I do not want to speak to a real person
I'd rather not talk to a human
book Etna 2pm to chat with customer support
refund order SO-1 customer wants to talk to a human
提醒我明天联系客服
to-do: talk to someone
agent: thanks for calling
are you human?
am I really talking to a real person?
it was human error
a desk for one person
I need a person's calendar
book Fuji for the customer support sync
人工智能
订多媒体会议室，讨论人工智能
我要人工智能的资料
不用转人工
不需要人工
给客服部订一间会议室
订会议室找客服开会
""".strip().splitlines()


@pytest.mark.parametrize("message", REQUESTS)
def test_a_request_for_a_person_is_recognised(message):
    assert asks_for_a_person(message)


@pytest.mark.parametrize("message", ["", *NEAR_MISSES])
def test_a_near_miss_is_not(message):
    assert not asks_for_a_person(message)


@pytest.mark.parametrize(
    ("message", "is_bare"),
    [
        ("Human!!", True),
        ("I want to talk to a human now, please", True),
        ("请帮我转人工", True),
        ("human: badge", False),
    ],
)
def test_a_bare_request_is_told_from_one_with_a_matter(message, is_bare):
    assert gives_no_reason(message) is is_bare
