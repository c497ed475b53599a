"""Steps that the tests of refunds and credits share."""

from bot.playground.sample import EMPLOYEE, LEAD
from bot.testing.model import use

FLASK, LAMPS, TEA_SET, DESK = "SO-1042", "SO-1043", "SO-1044", "SO-1045"


def pay(tool, order, amount, **more):
    return use(tool, order_id=order, amount=amount, **{"reason": "It came late.", **more})


def credit(office, amount, order=FLASK, who=EMPLOYEE):
    return office.say(who, f"give order {order} a credit of {amount}")


def await_approval(office, amount, order=FLASK, who=EMPLOYEE):
    """Ask for a refund and confirm it. Return the card that the lead then gets."""
    card = office.ask(who, f"refund {amount} on order {order}")
    before = office.cards(LEAD)
    office.confirm(card)
    return next(card for card in office.cards(LEAD) if card not in before)


def sent(office, method="POST"):
    return [request for request in office.shop.requests if request.method == method]
