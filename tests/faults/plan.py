"""What the sample people will ask for, and how each card will be answered. The seed decides all of it."""

import random
import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from enum import Enum, auto
from string import ascii_lowercase

from tests.processes import calling

ROOMS = ("fuji", "etna")
TAG = re.compile(r"\bref[a-z]{4}x\b")


class Kind(Enum):
    ROOM = auto()
    BOARDROOM = auto()
    CREDIT = auto()
    REFUND = auto()


class Answer(Enum):
    APPROVE = auto()
    DOUBLE_CLICK = auto()
    REJECT = auto()
    SILENCE = auto()
    BYSTANDER = auto()  # someone who has no say presses Approve, and then it is rejected


PAYOUTS = {Kind.CREDIT: ("grant_credit", "credit {} to"), Kind.REFUND: ("refund_order", "refund {} on")}
ANSWERS = {Answer.APPROVE: 62, Answer.DOUBLE_CLICK: 20, Answer.REJECT: 9, Answer.SILENCE: 4, Answer.BYSTANDER: 5}


@dataclass(frozen=True)
class Request:
    tag: str  # a word that follows it everywhere: onto its cards, into its booking's title or its payment's reason
    user: str
    kind: Kind
    text: str
    own_answer: Answer
    approvers_answer: Answer
    is_routed: bool  # in words that need no model, and from someone who asks for nothing else
    ack_is_lost: bool  # so that Slack sends again what Steward has already stored


def plan(seed, count, regulars, newcomers, orders):
    dice = random.Random(seed)
    first_day = datetime.combine(date.today() + timedelta(days=3), time(9))  # noqa: DTZ011
    requests = []
    for number in range(count):
        tag, kind = _tag(number), dice.choices(list(Kind), (40, 15, 25, 20))[0]
        is_routed = kind in (Kind.CREDIT, Kind.REFUND) and dice.random() < 0.7
        if kind in (Kind.ROOM, Kind.BOARDROOM):
            # Few enough half hours that many clash.
            start = first_day + timedelta(days=dice.randrange(count // 25 + 1), minutes=30 * dice.randrange(16))
            room = dice.choice(ROOMS) if kind is Kind.ROOM else "boardroom"
            when = {"start": start.isoformat(), "end": (start + timedelta(hours=1)).isoformat()}
            text = calling("create_booking", resource_id=room, title=tag, reason=tag, **when)
        else:
            order, amount = dice.choice(orders), dice.randint(5, 30)
            tool, words = PAYOUTS[kind]
            text = calling(tool, order_id=order, amount=str(amount), reason=tag)
            if is_routed:
                text = f"{words.format(amount)} order {order} because {tag}"
        user = newcomers[number] if is_routed else dice.choice(regulars)
        own, approvers = dice.choices(list(ANSWERS), ANSWERS.values(), k=2)
        requests.append(Request(tag, user, kind, text, own, approvers, is_routed, dice.random() < 0.1))
    return requests


def _tag(number):
    """Letters only, since Steward questions a figure in the model's answer."""
    return f"ref{''.join(ascii_lowercase[number // 26**place % 26] for place in (3, 2, 1, 0))}x"
