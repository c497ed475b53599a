"""What becomes of an item that can't be dealt with now: it waits, or is given up with a word to the person."""

from datetime import timedelta

from bot.agent import doubts
from bot.agent.errand import Errand
from bot.locale import Part, t
from bot.workflow import audit, outbox, people
from bot.workflow.notices import Notice
from bot.workflow.steward import Transaction

RETRY_AFTER_SECONDS = (2, 4, 8, 15, 15, 30, 30, 60)  # and the last from then on
LONGEST_RETRY_AFTER_SECONDS = 300
GIVE_UP_AFTER = timedelta(hours=2)
MOST_ATTEMPTS = 4


def postpone(tx: Transaction, errand: Errand, at_least_seconds: int = 0) -> None:
    """For an outage, which is no fault of the item's."""
    exchange = errand.exchange
    if tx.now - exchange.at >= GIVE_UP_AFTER:
        words = t(
            "A service that I need has been down for too long, so I've given up on your message. Please ask again."
        )
        abandon(tx, errand, words)
        return
    seconds = RETRY_AFTER_SECONDS[min(exchange.delays, len(RETRY_AFTER_SECONDS) - 1)]
    exchange.delays += 1
    _wait(tx, errand, max(seconds, min(at_least_seconds, LONGEST_RETRY_AFTER_SECONDS)))


def queue_behind(tx: Transaction, errand: Errand) -> None:
    """The model is on an earlier item, whose end brings this one forward."""
    _wait(tx, errand, RETRY_AFTER_SECONDS[-1])


def ask_for_patience(tx: Transaction, errand: Errand) -> None:
    if not errand.exchange.told_to_wait:
        errand.exchange.told_to_wait = True
        words = t("The language model is slow or down just now. I've kept your message, and will answer when I can.")
        errand.say(tx, Notice(words))
        doubts.unanswered(tx, errand)


def stumble(tx: Transaction, errand: Errand) -> None:
    """After an error that nobody foresaw."""
    if errand.item.attempts >= MOST_ATTEMPTS:
        set_aside(tx, errand)
    else:
        errand.item.due_at = tx.now + timedelta(seconds=errand.item.attempts)


def is_suspect(errand: Errand) -> bool:
    return errand.item.attempts >= MOST_ATTEMPTS // 2


def wait_for_turn(tx: Transaction, errand: Errand) -> None:
    """Another suspect is being tried."""
    errand.item.due_at = tx.now + timedelta(seconds=RETRY_AFTER_SECONDS[0])


def set_aside(tx: Transaction, errand: Errand) -> None:
    item = errand.item
    item.set_aside = True
    audit.record(tx, people.STEWARD, "set_aside", trace_id=item.trace_id, user=item.user_id)
    report = t(
        "A message from {who} failed again and again, so I set it aside. Look for {trace} in the log.",
        who=people.mention(item.user_id),
        trace=item.trace_id,
    )
    outbox.tell_admins(tx, Notice(report))
    abandon(tx, errand, t("Your message keeps running into a fault, so I've set it aside and told the admins."))


def abandon(tx: Transaction, errand: Errand, words: Part) -> None:
    errand.say(tx, Notice(words))
    if not errand.item.set_aside:  # the admins have that, and its fault may lie in looking for signals
        doubts.unanswered(tx, errand)
    if errand.holds_transcript:
        errand.note(tx, "The last request was broken off, and the person was told. Leave it, unless they ask again.")
    errand.finish(tx)


def _wait(tx: Transaction, errand: Errand, seconds: int) -> None:
    errand.item.attempts = 0
    errand.item.due_at = tx.now + timedelta(seconds=seconds)
