"""`/steward away`: names a cover, who decides in a person's place until a date."""

import re
from datetime import date, datetime, time, timedelta

from sqlmodel import col, select

from bot.handoff import claims
from bot.runtime import people
from bot.sdk import Button, Context, Day, Mention, Notice, Refusal, RunCommand, State, t
from bot.sdk.text import read_when
from bot.workflow.approval import approvers
from bot.workflow.approval.decisions import waiting_for
from bot.workflow.context import transaction_of
from models.people import Person

COVER = re.compile(r"<@([UW][A-Z0-9]+)>|\b([UW](?=[A-Z]*\d)[A-Z0-9]{3,})\b")
UNTIL = re.compile(r"^(?:(?:cover|until|till|through|to)\b|\s|直?到|至)+|(?:\bcover|[为為]止|\s){1,9}$", re.IGNORECASE)
USAGE = t("Name your cover and your last day away, as in `/steward away @name until Friday`.")


def away(context: Context, words: list[str]) -> Notice:
    text = " ".join(words)
    if text.lower() in ("off", "back", "end"):
        return _end_cover(context)
    if text:
        return _set_cover(context, text)
    me = context.session.get(Person, context.actor.id)
    if me and me.cover and me.away_until and me.away_until > context.now:
        return _cover_notice(me.cover, me.away_until.astimezone(context.actor.zone).date() - timedelta(days=1))
    return Notice(t("Nobody covers for you. {usage}", usage=USAGE))


def end_past_covers(context: Context) -> None:
    """End each cover whose last day is over."""
    over = select(Person).where(col(Person.away_until) <= context.now)
    if context.session.exec(over.limit(1)).first():
        with context.write() as context:
            for person in context.session.exec(over).all():
                _release_cover(context, person)


def _set_cover(context: Context, text: str) -> Notice:
    """Store the cover and the last day away, tell the cover, and pass them the open cards and tickets."""
    named = COVER.search(text)
    if not named:
        raise Refusal(USAGE)
    cover, last_day = named[1] or named[2], _read_last_day(context, UNTIL.sub("", text.replace(named[0], " ")))
    if cover == context.actor.id or not context.acting_for(cover, refresh=True).actor.is_served:
        raise Refusal(t("Your cover must be another full member of this workspace."))
    with context.write() as context:
        tx = transaction_of(context)
        me = people.record(tx, context.actor.id)
        if me.cover != cover:
            _release_cover(context, me)
        me.cover, me.away_until = cover, datetime.combine(last_day + timedelta(days=1), time(), context.actor.zone)
        context.audit("away", cover=cover, until=last_day.isoformat())
        told = t("{who} is away, and asks you to decide for them through {day}.", who=Mention(me.id), day=Day(last_day))
        context.notify(cover, Notice(told))
        claims.hand_on_all(tx, me.id)
        for run in waiting_for(tx, context.actor):
            if run.state is State.AWAIT_APPROVAL:
                approvers.call_approvers(tx, run, background=True)
    return _cover_notice(cover, last_day)


def _read_last_day(context: Context, written: str) -> date:
    when = read_when(written, context.local_now)
    if when is None or when.day is None:
        raise Refusal(t("“{text}” is no day that lies ahead. {usage}", text=written, usage=USAGE) if written else USAGE)
    return when.day


def _end_cover(context: Context) -> Notice:
    with context.write() as context:
        me = people.record(transaction_of(context), context.actor.id)
        if me.cover:
            context.audit("back", cover=me.cover)
        _release_cover(context, me)
    return Notice(t("Welcome back. Nobody covers for you now."))


def _release_cover(context: Context, me: Person) -> None:
    """End the person's cover, if they have one. The cover is told, and the tickets come back."""
    if me.cover:
        context.notify(me.cover, Notice(t("You no longer cover for {who}.", who=Mention(me.id))))
        claims.hand_back(transaction_of(context), me.id)
    me.cover = me.away_until = None


def _cover_notice(cover: str, last_day: date) -> Notice:
    text = t(
        "{cover} covers for you through {day}, for open cards and new ones.", cover=Mention(cover), day=Day(last_day)
    )
    return Notice(text, buttons=[Button(t("I'm back"), RunCommand("away off"))])
