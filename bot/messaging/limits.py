"""The limits on messages, open cards and spending on the model."""

from datetime import timedelta
from decimal import Decimal

from sqlalchemy import bindparam, case, func
from sqlmodel import col, select

from bot.config.schema import Config
from bot.contract.notices import Notice
from bot.contract.refusals import Refusal
from bot.locale import Money, Part, t
from bot.messaging import outbox
from bot.messaging.outbox import Address
from bot.runtime import audit
from bot.runtime.delays import restart_cooldown
from bot.runtime.steward import Transaction
from models.conversations import ModelCall
from models.inbox import InboxItem
from models.runs import Run, State

MINUTE = timedelta(minutes=1)
REFUSAL_COOLDOWN = timedelta(seconds=15)  # requests that follow one another more closely share one refusal
MILLION = 1_000_000

ACCEPTED_BETWEEN = select(func.count()).where(
    InboxItem.user_id == bindparam("user"),
    col(InboxItem.sent_at) > bindparam("since"),
    col(InboxItem.sent_at) <= bindparam("until"),
    ~col(InboxItem.refused),
    col(InboxItem.is_request),
)
OPEN_CARDS = select(func.count()).where(
    (col(Run.state) == State.AWAIT_CONFIRMATION) | (col(Run.state) == State.AWAIT_APPROVAL),
    Run.requester == bindparam("user"),
)
OWN_COST = case((col(ModelCall.user_id) == bindparam("user"), ModelCall.microdollars))
SPENT = select(
    func.coalesce(func.sum(ModelCall.microdollars), 0),
    func.coalesce(func.sum(OWN_COST), 0),
).where(col(ModelCall.at) >= bindparam("since"))


class OverLimit(Refusal):
    """A refusal that names the limit's config key. Repeats of it within `cooldown` are not shown."""

    def __init__(self, limit: str, reason: Part, cooldown: timedelta = REFUSAL_COOLDOWN) -> None:
        super().__init__(reason)
        self.limit, self.cooldown = limit, cooldown

    @property
    def notice(self) -> Notice:
        return Notice(self.reason, small_print=[t("An admin can change this with {key}.", key=f"limits.{self.limit}")])


def is_over_a_limit(tx: Transaction, item: InboxItem) -> bool:
    """Return whether a new item is too long, or one too many."""
    if too_long(tx.config, item.text):
        return True
    # By when items were sent, so that a backlog after an outage is not taken for a flood.
    accepted = tx.execute(ACCEPTED_BETWEEN, user=item.user_id, since=item.sent_at - MINUTE, until=item.sent_at)
    return bool(accepted.scalar_one() >= tx.config.limits.requests_per_minute)


def refuse(tx: Transaction, item: InboxItem) -> None:
    """Refuse an item that was over a limit. It stays stored, blank, so that a redelivery is still recognised."""
    over = too_long(tx.config, item.text) or _too_many(tx.config)
    item.drop()
    if record_refusal(tx, item.user_id, over, item.trace_id):
        outbox.send(tx, Address(item.channel, item.thread_ts, item.user_id), over.notice)


def check_open_cards(tx: Transaction, user_id: str) -> None:
    """Refuse if the person has too many open cards. Call it after opening one, which the refusal rolls back."""
    most = tx.config.limits.open_cards
    if tx.execute(OPEN_CARDS, user=user_id).scalar_one() > most:
        words = t(
            "You have reached the limit on open cards, which is {most}, so I haven't made another. "
            "Answer or withdraw one first: /steward pending lists them.",
            most=most,
        )
        raise OverLimit("open_cards", words)


def spent_today(tx: Transaction, user_id: str = "") -> tuple[Decimal, Decimal]:
    """Return the dollars spent on the model since the office's midnight, by the workspace and by this person."""
    everyone, own = tx.execute(SPENT, user=user_id, since=tx.midnight).one()
    return Decimal(everyone) / MILLION, Decimal(own) / MILLION


def overspent(tx: Transaction, user_id: str) -> OverLimit | None:
    """Return a refusal if the workspace or the person has reached the day's spending limit."""
    limits, (everyone, own) = tx.config.limits, spent_today(tx, user_id)
    if everyone >= limits.workspace_usd_per_day:
        words = t(
            "The workspace has reached its daily limit of {amount} for the language model, so I can't answer this "
            "until tomorrow. Simple requests, buttons and asking for a person still work.",
            amount=Money(limits.workspace_usd_per_day, "USD"),
        )
        return OverLimit("workspace_usd_per_day", words)
    if own >= limits.person_usd_per_day:
        words = t(
            "You have reached your daily limit of {amount} for the language model, so I can't answer this "
            "until tomorrow. Simple requests, buttons and asking for a person still work.",
            amount=Money(limits.person_usd_per_day, "USD"),
        )
        return OverLimit("person_usd_per_day", words)
    return None


def record_refusal(tx: Transaction, user_id: str, over: OverLimit, trace_id: str) -> bool:
    """Start the refusal's cooldown. If none was running, audit it and return True: the person should be told."""
    if over.limit == "workspace_usd_per_day" and restart_cooldown(tx, over.limit, tx.midnight + timedelta(days=1)):
        words = t(
            "The workspace has spent today's {amount} on the language model. Until midnight I answer only what "
            "needs no model. To allow more, raise limits.workspace_usd_per_day.",
            amount=Money(tx.config.limits.workspace_usd_per_day, "USD"),
        )
        outbox.tell_admins(tx, Notice(words))
    if is_first := restart_cooldown(tx, f"{over.limit}:{user_id}", tx.now + over.cooldown):
        audit.record(tx, user_id, "over_limit", trace_id=trace_id, limit=over.limit)
    return is_first


def _too_many(config: Config) -> OverLimit:
    words = t(
        "You are over the limit on requests a minute, which is {most}. I've skipped this one, and will skip "
        "others over the limit without saying so. Please wait a minute, and send them again.",
        most=config.limits.requests_per_minute,
    )
    return OverLimit("requests_per_minute", words, MINUTE)


def too_long(config: Config, text: str) -> OverLimit | None:
    """Return a refusal if the text is longer than a message may be."""
    most = config.limits.message_characters
    if len(text) <= most:
        return None
    words = t(
        "Your message is too long: it has {length} characters, and the limit is {most}. Please send a shorter one.",
        length=len(text),
        most=most,
    )
    return OverLimit("message_characters", words)
