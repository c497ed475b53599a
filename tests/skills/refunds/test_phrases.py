import pytest

from bot.contract.notices import Call
from bot.skills.refunds import skill
from bot.skills.refunds.phrases import understand

ORDER = {"order_id": "SO-1042"}
IN_FULL = Call("refund_order", ORDER | {"amount": "rest"})
TWENTY = Call("refund_order", ORDER | {"amount": "20"})
CREDIT = Call("grant_credit", ORDER | {"amount": "10"})
SHOW = Call("get_order", ORDER)


def with_(call, **more):
    return Call(call.tool, call.arguments | more)


@pytest.mark.parametrize(
    ("text", "call"),
    [
        ("refund order SO-1042", IN_FULL),
        ("refund SO-1042", IN_FULL),
        ("refund pi_3Qx7AbC", with_(IN_FULL, order_id="pi_3Qx7AbC")),
        ("Could you please refund the order #SO-1042 in full?", IN_FULL),
        ("refund 20 on order SO-1042 because it Leaks.", with_(TWENTY, because="it Leaks")),
        ("refund 20.50 EUR for order SO-1042", with_(TWENTY, amount="20.50", currency="EUR")),
        ("give order SO-1042 a credit of 10", CREDIT),
        ("credit 10 to order SO-1042 because it came 3 days late", with_(CREDIT, because="it came 3 days late")),
        ("show order SO-1042", SHOW),
        ("请给订单SO-1042全额退款。", IN_FULL),
        ("退款訂單 SO-1042", IN_FULL),
        ("給訂單ＳＯ－１０４２退款２０，因為漏水", with_(TWENTY, because="漏水")),
        ("给订单 SO-1042 发 10 的抵用金", CREDIT),
        ("給訂單SO-1042發放購物金10", CREDIT),
        ("查询订单SO-1042", SHOW),
        ("幫我查一下訂單 SO-1042", SHOW),
    ],
)
def test_a_plain_request_is_understood(text, call):
    assert understand(None, text) == call


@pytest.mark.parametrize(
    "text",
    [
        "don't refund order SO-1042",
        "refund order SO-1042?",
        "did we refund order SO-1042",
        "refund order SO-1042 tomorrow",
        "refund order SO-1042 and SO-1043",
        "refund order SO-1042 because it leaks, but only 20",
        "refund half of order SO-1042",
        "refund order please",
        "refund $20 on order SO-1042",
        "refund 20 PCT on order SO-1042",
        "refund 20 all on order SO-1042",
        "refund 1,200 on order SO-1042",
        "refund 1.200 on order SO-1042",
        "refund -20 on order SO-1042",
        "give order SO-1042 a credit",
        "不要给订单SO-1042退款",
        "订单SO-1042退款了吗",
        "请问退款订单SO-1042",
        "给订单SO-1042退款20元",
        "给订单SO-104210抵用金",
    ],
)
def test_all_else_is_left_to_the_model(text):
    assert understand(None, text) is None


def test_every_example_is_understood():
    assert [understand(None, example.template) for example in skill.examples] == [SHOW, IN_FULL, CREDIT]
