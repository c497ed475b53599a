"""What becomes of an inbox item that cannot be dealt with now: it waits, or is given up and the person is told."""

from datetime import timedelta

from bot.agent import answers
from bot.agent.inbox_job import InboxJob
from bot.contract import actors
from bot.contract.notices import Notice
from bot.locale import Part, t
from bot.messaging import outbox
from bot.runtime import audit
from bot.runtime.delays import backoff
from bot.runtime.steward import Job, Transaction
from models.conversations import Exchange

RETRY_AFTER_SECONDS = (2, 4, 8, 15, 15, 30, 30, 60)
LONGEST_RETRY_AFTER_SECONDS = 300
GIVE_UP_AFTER = timedelta(hours=2)
MOST_ATTEMPTS = 4
ISOLATE_AFTER_ATTEMPTS = 2


def postpone(tx: Transaction, job: InboxJob, at_least_seconds: int = 0) -> None:
    """Try again later because a service is down. That counts as no attempt, but ends after two hours."""
    exchange = job.exchange
    if tx.now - exchange.at >= GIVE_UP_AFTER:
        words = t(
            "A service that I need has been down for too long, so I've given up on your message. Please ask again."
        )
        abandon(tx, job, words)
        return
    exchange.delays += 1
    asked_for = timedelta(seconds=min(at_least_seconds, LONGEST_RETRY_AFTER_SECONDS))
    _wait(tx, job, max(backoff(exchange.delays, RETRY_AFTER_SECONDS), asked_for))


def queue_behind(tx: Transaction, job: InboxJob) -> None:
    """Wait for an earlier item that needs the model. Finishing that one makes this due again."""
    _wait(tx, job, timedelta(seconds=RETRY_AFTER_SECONDS[-1]))
    if (earlier := job.conversation.answering) and tx.session.get_one(Exchange, earlier).told_to_wait:
        ask_for_patience(tx, job)


def ask_for_patience(tx: Transaction, job: InboxJob) -> None:
    """Tell the person, once, that the model is slow or down."""
    if not job.exchange.told_to_wait:
        job.exchange.told_to_wait = True
        words = t("The language model is slow or down just now. I've kept your message, and will answer when I can.")
        job.say(tx, Notice(words))
        answers.open_ticket_if_flagged(tx, job)


def retry_after_error(tx: Transaction, job: InboxJob) -> None:
    """Try again shortly after an unexpected error, or set the item aside if its attempts are used up."""
    if job.item.attempts >= MOST_ATTEMPTS:
        set_aside(tx, job)
    else:
        _come_back(tx, job, timedelta(seconds=job.item.attempts))


def wait_for_turn(tx: Transaction, job: InboxJob) -> None:
    """Try again shortly, since another item that has failed twice is being tried."""
    _come_back(tx, job, timedelta(seconds=RETRY_AFTER_SECONDS[0]))


def set_aside(tx: Transaction, job: InboxJob) -> None:
    """Give up an item that keeps failing, and tell the admins."""
    item = job.item
    item.set_aside = True
    audit.record(tx, actors.STEWARD, "set_aside", trace_id=item.trace_id, user=item.user_id)
    report = t(
        "A message from {who} failed again and again, so I set it aside. Look for {trace} in the log.",
        who=actors.mention(item.user_id),
        trace=item.trace_id,
    )
    outbox.tell_admins(tx, Notice(report))
    abandon(tx, job, t("Your message keeps running into a fault, so I've set it aside and told the admins."))


def abandon(tx: Transaction, job: InboxJob, words: Part) -> None:
    """Finish the job without an answer, and tell the person why."""
    job.say(tx, answers.offering_a_person(Notice(words), [job.item]))
    if not job.item.set_aside:  # the admins have that, and its fault may lie in looking for signals
        answers.open_ticket_if_flagged(tx, job)
    if job.holds_transcript:
        job.note(tx, "The last request was broken off, and the person was told. Leave it, unless they ask again.")
    job.finish(tx)


def _wait(tx: Transaction, job: InboxJob, delay: timedelta) -> None:
    job.item.attempts = 0
    _come_back(tx, job, delay)


def _come_back(tx: Transaction, job: InboxJob, delay: timedelta) -> None:
    job.item.due_at = tx.now + delay
    tx.wake(Job.CONVERSE, job.conversation.id, job.item.due_at)
