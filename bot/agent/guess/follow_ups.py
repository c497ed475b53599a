"""Takes a short answer to the router's own question, such as "3pm" or "the second one", as the rest of its request."""

import re
from collections.abc import Sequence
from itertools import takewhile

from sqlmodel import select

from bot.agent import signals
from bot.agent.confirmations import yes_or_no
from bot.agent.guess import reading
from bot.agent.guess.words import words_of
from bot.agent.inbox_job import InboxJob, answer_key
from bot.contract.intents import Guess
from bot.contract.notices import Button, Call, Notice, restored
from bot.locale import t
from bot.locale.corrections import takes_back
from bot.locale.decoration import undecorated
from bot.locale.numbers import NUMBER_WORDS, ORDINALS
from bot.locale.text import bare, simplified
from bot.runtime.steward import Transaction
from bot.workflow.context import TransactionContext
from models.inbox import InboxItem
from models.outbox import Post

MOST_WORDS = 12
REMARK = re.compile(r"thanks?(?: you)?|thx|what|why|huh|hm+|sorry|[谢謝]{2}|什[么麼]", re.IGNORECASE)
PLACE = re.compile(
    r"(?:(?:i'?ll|i will|we'?ll) )?(?:(?:take|go with|do|use|book|cancel|pick) )?(?:the )?"
    rf"(?:(?P<word>{'|'.join(ORDINALS)}|last)|(?P<nth>\d)(?:st|nd|rd|th)|(?:number |option |no\. ?|#)(?P<number>\d))"
    r"(?: (?:one|option|slot|time|room))?(?: (?:works|is fine|is good|then))?"
    r"|(?:我?[要选就]){0,2}(?:第(?P<sign>[一二三四五六七八九\d])|(?P<last>最后)一?)[个间项条]?"
)


def chosen(tx: Transaction, job: InboxJob) -> Guess | None:
    """Return the call of the button that the message names by its place, among those that the router just offered."""
    match = PLACE.fullmatch(simplified(bare(undecorated(job.item.text))).lower())
    if not match or not (asked := _open_questions(tx, job)):
        return None
    content = tx.session.exec(select(Post.content).filter_by(about=answer_key(asked[0]))).first()
    buttons = choices(restored(content)) if content else []
    word = next(filter(None, match.groupdict().values()))
    place = len(buttons) if word in ("last", "最后") else ORDINALS.get(word) or NUMBER_WORDS.get(word) or int(word)
    if not 1 <= place <= len(buttons) or not isinstance(call := buttons[place - 1].action, Call):
        return None
    return Guess(call.tool, call.arguments)


def choices(notice: Notice) -> Sequence[Button]:
    """Return the notice's buttons in the order in which a reader would count them."""
    return [line.buttons[0] for line in notice.lines if line.buttons] or notice.buttons


def taken_up(tx: Transaction, job: InboxJob) -> Guess | Notice | None:
    """Return what comes of the router's open question, if the message drops the request or adds anything to it."""
    context, answer = job.context(tx), job.item.text
    lines = [item.text for item in reversed(_open_questions(tx, job)) if item.text]
    if lines and (takes_back(answer) or yes_or_no(answer) is False):
        return Notice(t("That is withdrawn."))
    if not lines or yes_or_no(answer) or REMARK.fullmatch(bare(answer)):
        return None
    return (
        None if len(words_of(answer)) > MOST_WORDS or _is_request(context, answer) else _joined(context, lines, answer)
    )


def _joined(context: TransactionContext, lines: list[str], answer: str) -> Guess | None:
    """Return the earlier request read again with the answer as its last line, if that changes anything."""
    # One request may have followed another's question, and this is about the later one.
    request = lines[max(place for place, line in enumerate(lines) if not place or _is_request(context, line)) :]
    if not (intent := reading.intent_of(context, request[0])):
        return None
    before, after = (reading.extract(context, intent, "\n".join(said)) for said in (request, [*request, answer]))
    return after if before and after and (after.tool, after.arguments) != (before.tool, before.arguments) else None


def _is_request(context: TransactionContext, text: str) -> bool:
    return reading.intent_of(context, text, reading.SURE) is not None


def _open_questions(tx: Transaction, job: InboxJob) -> list[InboxItem]:
    """Return the items just before this one that the router answered with a question, newest first."""
    recent = [pair for pair in signals.earlier(tx, job) if job.item.sent_at - pair[0].sent_at <= signals.LONGEST_PAUSE]
    return [item for item, _ in takewhile(lambda pair: pair[1].asked_back and not pair[1].turns, recent)]
