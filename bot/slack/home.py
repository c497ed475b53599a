"""App Home: what waits for a person, and then each skill's sections."""

import logging
from collections.abc import Iterator
from datetime import timedelta

from slack_sdk import WebClient

from bot.locale import Reader, t
from bot.slack.blocks import VIEW_BLOCKS, blocks, small_print
from bot.slack.client import CALL_FAILED, Json
from bot.slack.mrkdwn import plain_text
from bot.workflow import cards, decisions, people
from bot.workflow.context import Context
from bot.workflow.handoff import desk, drawing
from bot.workflow.notices import Notice
from bot.workflow.refusals import Refusal
from bot.workflow.steward import Steward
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
            shown = _page(Context(tx, person), people.reader(tx, person))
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
    waiting = decisions.waiting_for(context.tx, context.actor)
    if tickets := desk.waiting_for(context.tx, context.actor):
        page += blocks(reader, drawing.waiting(tickets))
    elif not waiting:
        return page + blocks(reader, Notice(t("Nothing is waiting for you.")))
    for shown, run in enumerate(waiting):
        card = [*([DIVIDER] if shown or tickets else []), *blocks(reader, cards.open_card(context.tx, run))]
        if len(page) + len(card) > CARD_BLOCKS:
            return page + small_print(reader, t("And {count} more.", count=len(waiting) - shown))
        page += card
    return page


def _sections(context: Context) -> Iterator[Notice]:
    for skill in context.tx.toolbox.skills.values():
        try:
            yield from skill.home(context) if skill.home else ()
        except Exception:  # one skill's fault must not hide the decisions
            log.exception("the skill %s could not draw its part of App Home", skill.name)
