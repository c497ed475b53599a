"""`/steward away`: someone else decides for me, until a date."""

import re
from datetime import date, datetime, time, timedelta

from bot.runtime import audit, people
from bot.sdk import Button, Context, Day, Mention, Notice, Refusal, RunCommand, State, t
from bot.sdk.text import read_when
from bot.workflow.approval import approvers
from bot.workflow.approval.decisions import waiting_for
from bot.workflow.context import transaction_of
from models.people import Person

COVER = re.compile(r"<@([UW][A-Z0-9]+)>|\b([UW](?=[A-Z]*\d)[A-Z0-9]{3,})\b")
UNTIL = re.compile(r"^(?:(?:cover|until|till|through|to)\b|\s|直?到|至)+|(?:\bcover|为止|為止|\s)+$", re.IGNORECASE)
USAGE = t("Name your cover and your last day away, as in `/steward away @name until Friday`.")


def away(context: Context, words: list[str]) -> Notice:
    text = " ".join(words)
    if text.lower() in ("off", "back", "end"):
        return _come_back(context)
    if text:
        return _leave(context, text)
    me = context.session.get(Person, context.actor.id)
    if me and me.cover and me.away_until and me.away_until > context.now:
        return _covered(me.cover, me.away_until.astimezone(context.actor.zone).date() - timedelta(days=1))
    return Notice(t("Nobody covers for you. {usage}", usage=USAGE))


def _leave(context: Context, text: str) -> Notice:
    named = COVER.search(text)
    if not named:
        raise Refusal(USAGE)
    cover, last_day = named[1] or named[2], _last_day(context, UNTIL.sub("", text.replace(named[0], " ")))
    if cover == context.actor.id or not people.refresh(transaction_of(context).steward, cover).is_served:
        raise Refusal(t("Your cover must be another full member of this workspace."))
    with context.write() as context:
        me = people.record(transaction_of(context), context.actor.id)
        me.cover, me.away_until = cover, datetime.combine(last_day + timedelta(days=1), time(), context.actor.zone)
        audit.record(transaction_of(context), me.id, "away", cover=cover, until=last_day.isoformat())
        told = t("{who} is away, and asks you to decide for them through {day}.", who=Mention(me.id), day=Day(last_day))
        context.notify(cover, Notice(told))
        for run in waiting_for(transaction_of(context), context.actor):
            if run.state is State.AWAIT_APPROVAL:
                approvers.call_approvers(transaction_of(context), run, background=True)
    return _covered(cover, last_day)


def _last_day(context: Context, written: str) -> date:
    when = read_when(written, context.local_now)
    if when is None or when.day is None:
        raise Refusal(t("“{text}” is no day that lies ahead. {usage}", text=written, usage=USAGE) if written else USAGE)
    return when.day


def _come_back(context: Context) -> Notice:
    with context.write() as context:
        me = people.record(transaction_of(context), context.actor.id)
        if me.cover:
            audit.record(transaction_of(context), me.id, "back", cover=me.cover)
        me.cover = me.away_until = None
    return Notice(t("Welcome back. Nobody covers for you now."))


def _covered(cover: str, last_day: date) -> Notice:
    text = t(
        "{cover} covers for you through {day}, for open cards and new ones.", cover=Mention(cover), day=Day(last_day)
    )
    return Notice(text, buttons=[Button(t("I'm back"), RunCommand("away off"))])
