from decimal import Decimal

import pytest

from bot.sdk import Money, Refusal
from bot.skills.refunds.notices import check_sums
from bot.skills.refunds.orders import Order


def check(words, amount="40.00", currency="USD"):
    check_sums(words, Money(Decimal(amount), currency), Order("SO-1042", Decimal(129), currency))


@pytest.mark.parametrize(
    "words",
    [
        "Sorry about the lid.",
        "We have refunded $40.",
        "USD 40.00 is on its way, 40 dollars in all.",
        "You paid $129.00, and get 40,00 back.",
        "It takes 5 to 10 days. Call 030 1234 567 by 5.30 pm on 12.01.2030 about SO-1042.",
        "We refunded 2 flasks, a refund of 31% on SKU 7781.",
        "已退款40元，約3天入帳。",
        "退款3-5个工作日内到账。退款 3～5 個工作天入帳。",
        "A refund is 5 to 10 days away. Ask about the 0.75 l flask, 9.00-17.00.",
    ],
)
def test_words_may_name_the_sum_that_is_paid_and_any_other_number(words):
    check(words)


@pytest.mark.parametrize(
    "words",
    [
        "We have refunded $400.",
        "We have refunded you 30 today.",
        "We have refunded the $129.00.",
        "You get $40 now, and $15 more later.",
        "You will get 400 back.",
        "That is a total of 400.",
        "¥40 is on its way.",
        "€40 is on its way.",
        "40 EUR is on its way.",
        "Wir erstatten 30,00 €.",
        "You get thirty dollars back.",
        "已退款30元。",
        "退您三十元。",
    ],
)
def test_any_other_sum_is_refused(words):
    with pytest.raises(Refusal) as refusal:
        check(words)
    assert list(refusal.value.by_field) == ["notice"]


@pytest.mark.parametrize(
    ("words", "amount", "currency"),
    [
        ("¥1,200", "1200", "JPY"),
        ("1.200,50 €", "1200.50", "EUR"),
        ("1\u202f200,00 €", "1200", "EUR"),
        ("CHF 1'200.00", "1200", "CHF"),
        ("KWD 1.250", "1.250", "KWD"),
    ],
)
def test_sums_are_read_as_each_country_writes_them(words, amount, currency):
    check(words, amount, currency)
    with pytest.raises(Refusal):
        check(words, "12", currency)
