"""App Home: what waits for a person, and then each skill's sections."""

import logging
from collections.abc import Iterator
from datetime import timedelta

from slack_sdk import WebClient

from bot.contract.context import Context
from bot.contract.notices import Notice
from bot.contract.refusals import Refusal
from bot.handoff import actions, views
from bot.locale import Reader, t
from bot.runtime import people
from bot.runtime.steward import Steward
from bot.slack.client import CALL_FAILED, Json
from bot.slack.render.blocks import VIEW_BLOCKS, blocks, plain_text, small_print
from bot.workflow.approval import decisions
from bot.workflow.context import TransactionContext, transaction_of
from bot.workflow.views import cards
from models.leases import LeaseRow

CARD_BLOCKS = 55  # the rest is kept for the skills
LONGEST_HEADER = 150
DIVIDER = {"type": "divider"}
WATCHED_FOR = timedelta(minutes=2)  # after a click there

log = logging.getLogger(__name__)


def publish(steward: Steward, client: WebClient, user_id: str) -> None:
    try:
        person = people.admit(steward, user_id)
        with steward.read() as tx:
            shown = _page(TransactionContext(tx, person), people.reader(tx, person))
    except Refusal as refusal:
        with steward.read() as tx:
            shown = blocks(people.reader(tx, people.actor(tx, user_id)), refusal.notice)
    client.views_publish(user_id=user_id, view={"type": "home", "blocks": shown})


def watch(steward: Steward, user_id: str) -> None:
    """What a click there starts may be finished by a worker, after Home has been drawn again."""
    with steward.write() as tx:
        key, until = f"home:{user_id}", tx.now + WATCHED_FOR
        watched = tx.session.get(LeaseRow, key) or LeaseRow(key=key, token="", expires_at=until)
        watched.expires_at = until
        tx.session.add(watched)


def keep_up(steward: Steward, client: WebClient, user_id: str) -> None:
    """For when a person's direct messages have changed, as they do with the outcome of each click."""
    with steward.read() as tx:
        watched = tx.session.get(LeaseRow, f"home:{user_id}")
        if watched is None or watched.expires_at <= tx.now:
            return
    try:
        publish(steward, client, user_id)
    except CALL_FAILED:
        log.warning("could not bring the App Home of %s up to date", user_id)


def _page(context: Context, reader: Reader) -> list[Json]:
    page = _waiting(context, reader)
    for notice in _sections(context):
        section = [DIVIDER, *blocks(reader, notice, VIEW_BLOCKS - CARD_BLOCKS - 3)]
        if len(page) + len(section) >= VIEW_BLOCKS:
            return page + small_print(reader, t("There is more than fits here."))
        page += section
    return page


def _waiting(context: Context, reader: Reader) -> list[Json]:
    page: list[Json] = [{"type": "header", "text": plain_text(reader, t("Waiting for you"), LONGEST_HEADER)}]
    waiting = decisions.waiting_for(transaction_of(context), context.actor)
    if tickets := actions.waiting_for(transaction_of(context), context.actor):
        page += blocks(reader, views.waiting(tickets))
    elif not waiting:
        return page + blocks(reader, Notice(t("Nothing is waiting for you.")))
    for shown, run in enumerate(waiting):
        card = [
            *([DIVIDER] if shown or tickets else []),
            *blocks(reader, cards.open_card(transaction_of(context), run)),
        ]
        if len(page) + len(card) > CARD_BLOCKS:
            return page + small_print(reader, t("And {count} more.", count=len(waiting) - shown))
        page += card
    return page


def _sections(context: Context) -> Iterator[Notice]:
    for skill in transaction_of(context).registry.skills.values():
        try:
            yield from skill.home(context) if skill.home else ()
        except Exception:  # one skill's fault must not hide the decisions
            log.exception("the skill %s could not draw its part of App Home", skill.name)
