"""Sends each customer's notice at most once, after its run has succeeded. One that cannot be sent goes to a person."""

import logging
from datetime import datetime, timedelta

from sqlmodel import col, delete, select, update

from bot.sdk import Context, Fact, Part, State, t
from bot.skills.refunds import smtp
from bot.skills.refunds.notices import Letter
from bot.skills.refunds.settings import SKILL, RefundsSettings
from models.customer_mails import CustomerMail

RETRY_AFTER = [timedelta(seconds=seconds) for seconds in (10, 60, 300, 900, 3600)]
LOOK_AGAIN_AFTER = timedelta(minutes=5)  # at a run that may yet succeed
UNDECIDED = (State.EXECUTING, State.HANDED_OFF, State.UNDOING)
UNCLEAR = t("The customer's notice may or may not have gone out, so it is not sent again. Please check with them.")

log = logging.getLogger(__name__)


def queue(context: Context, recipient: str, letter: Letter) -> None:
    """Store the run's notice before its payment, so that it also follows one that a person later vouches for."""
    with context.write() as writing:
        due_at = writing.now + LOOK_AGAIN_AFTER
        writing.session.merge(
            CustomerMail(run_id=str(context.run_id), recipient=recipient, **vars(letter), due_at=due_at)
        )


def release(context: Context) -> None:
    """In a commit that has paid, make the run's notice due along with its success."""
    if mail := context.session.get(CustomerMail, context.run_id):
        mail.due_at = context.now


def cancel(context: Context) -> None:
    with context.write() as writing:
        writing.session.exec(delete(CustomerMail).filter_by(run_id=context.run_id))


def send_due(context: Context) -> None:
    if _next_due(context, context.now) is None:
        return
    with context.exclusive("customer-mail") as alone:
        while alone:
            with alone.read() as reading:
                if (mail := _next_due(reading, context.now)) is None:
                    return
                run = reading.run(mail.run_id)
            if run and run.state is State.SUCCEEDED:
                _send(alone, mail)
                continue
            with alone.write() as writing:
                if run and run.state in UNDECIDED:
                    _change(writing, mail, due_at=writing.now + LOOK_AGAIN_AFTER)
                else:
                    _delete(writing, mail)


def _next_due(context: Context, now: datetime) -> CustomerMail | None:
    due = select(CustomerMail).where(CustomerMail.due_at <= now).order_by(col(CustomerMail.due_at))
    return context.session.exec(due.limit(1)).first()


def _send(context: Context, mail: CustomerMail) -> None:
    """Make one try, and record how it ended."""
    failure = None
    try:
        is_sent = not mail.is_sending and _try_once(context, mail)
    except smtp.NotSent as error:
        is_sent, failure = False, error
    with context.write() as writing:
        if failure and not failure.is_final and mail.failures < len(RETRY_AFTER):
            due_at = writing.now + RETRY_AFTER[mail.failures]
            _change(writing, mail, due_at=due_at, failures=mail.failures + 1, is_sending=False)
            writing.wake(SKILL, due_at)
            return
        _delete(writing, mail)
        if is_sent:
            writing.audit("customer_mailed", run=mail.run_id)
        elif failure:
            _hand_over(
                writing,
                mail,
                t("The customer's notice could not be sent, so please tell them. {why}", why=failure.reason),
            )
        else:
            _hand_over(writing, mail, UNCLEAR)


def _try_once(context: Context, mail: CustomerMail) -> bool:
    """Return True if the server took the mail, and False if that is unknown. Raise `NotSent` if it did not."""
    if (settings := context.settings(RefundsSettings).mail) is None:
        raise smtp.NotSent(t("Mail is no longer set up."), is_final=True)
    with smtp.connect(settings, context.secret(settings.password_env or "")) as server:
        with context.write() as writing:
            _change(writing, mail, is_sending=True)
        try:
            smtp.send(server, settings, mail, writing.now)
        except (OSError, ValueError) as error:
            log.warning("the notice of %s got no clear answer (%s)", mail.run_id, type(error).__name__)
            return False
    return True


def _hand_over(context: Context, mail: CustomerMail, problem: Part) -> None:
    facts = [Fact(t("Mail to {address}", address=mail.recipient), mail.body, wide=True)]
    context.report_problem(
        mail.run_id, t("{first} {second}", first=t("The payment has been made."), second=problem), facts
    )


def _change(context: Context, mail: CustomerMail, **values: object) -> None:
    context.session.exec(update(CustomerMail).filter_by(run_id=mail.run_id).values(**values))


def _delete(context: Context, mail: CustomerMail) -> None:
    context.session.exec(delete(CustomerMail).filter_by(run_id=mail.run_id))
