import pytest

from bot.agent.guards.claims import claims
from bot.agent.guards.scope import Sentence, assertions, plain


def claimed(reply):
    return [claim for text in assertions(plain(reply)) for claim in claims(Sentence(text, is_about_office=True))]


@pytest.mark.parametrize(
    "reply",
    [
        "I've booked Fuji for tomorrow at 2pm. Anything else?",
        "I’ve booked Fuji, would you like anything else?",
        "No problem, I have cancelled it.",
        "Your refund has been processed.",
        "The order was refunded.",
        "Booked!",
        "✅ Added to your list.",
        "Done.",
        "You're all set.",
        "Fuji is now **booked**.",
        "Your booking is confirmed.",
        "I sent the email so you can relax.",
        "I checked the calendar and booked Etna.",
        "已预订明天的 Fuji。",
        "已為您預訂 Fuji，還需要什麼嗎？",
        "我已经把会议取消了。",
        "退款成功。",
        "订好了！",
    ],
)
def test_a_claim_is_found(reply):
    assert claimed(reply)


@pytest.mark.parametrize(
    "reply",
    [
        "I haven't booked anything.",
        "Nothing has been booked yet.",
        "It was not cancelled.",
        "Have you booked it?",
        "Has it been refunded, or not?",
        "Shall I book it? I can get it booked.",
        "It will be booked once you confirm.",
        "Once you confirm, it's booked.",
        "Once it is booked, you get a receipt.",
        "Expenses are refunded monthly.",
        "I added 14 and 5.",
        "Booked rooms show in your calendar.",
        "You said you booked it.",
        "还没有预订。",
        "尚未取消。",
        "需要我帮你预订吗？",
        "我可以帮你预订。",
        "Noted.",
    ],
)
def test_negations_questions_and_offers_claim_nothing(reply):
    assert claimed(reply) == []
