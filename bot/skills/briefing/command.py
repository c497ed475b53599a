"""`/steward briefing`: whether a person gets a briefing, and at what hour."""

import re
from datetime import time

from bot.sdk import Button, Call, Context, Moment, Notice, Refusal, RunCommand, t
from bot.skills.briefing import schedule
from bot.skills.briefing.content import ShowBriefing
from models.briefings import Briefing

USUAL_HOUR = time(8)
HOUR = re.compile(
    r"(?:at )?(?P<before>早上|上午|下午|晚上)? ?(?P<hour>\d{1,2})"
    r"(?:[:.：点點](?P<minute>[0-5]\d|半)?分?)? ?(?P<after>[ap]m)?"
)
SHOW = Button(t("Show it now"), Call(ShowBriefing.name))


def briefing(context: Context, words: list[str]) -> Notice:
    text = " ".join(words).lower()
    if not text:
        return _standing(context, context.session.get(Briefing, context.actor.id))
    hour = read_hour(text)
    if hour is None and text not in ("on", "off"):
        raise Refusal(t("“{text}” is no time of day. Try `/steward briefing 8:00`, `on` or `off`.", text=text))
    with context.write() as context:
        mine = context.session.get(Briefing, context.actor.id)
        mine = mine or Briefing(user_id=context.actor.id, hour=USUAL_HOUR, chosen_at=context.now)
        if mine.due_at is None or hour not in (None, mine.hour):
            mine.hour, mine.chosen_at = hour or mine.hour, context.now
        if text == "off":
            mine.due_at = None
        else:
            schedule.plan(mine, context.actor.zone, context.now)
        context.session.add(mine)
        return _standing(context, mine)


def read_hour(text: str) -> time | None:
    match = HOUR.fullmatch(text)
    if match is None:
        return None
    hour, half = int(match["hour"]), match["after"] or match["before"]
    if hour > 23 or (half and not 1 <= hour <= 12) or (half == "晚上" and hour == 12):
        return None
    if half:
        hour = hour % 12 + (12 if half in ("pm", "下午", "晚上") else 0)
    return time(hour, 30 if match["minute"] == "半" else int(match["minute"] or 0))


def _standing(context: Context, mine: Briefing | None) -> Notice:
    if mine is None or mine.due_at is None:
        text = t("Your briefing is off. Choose its hour, as in `/steward briefing 8:00`.")
        label = t("Send it at {hour}", hour=f"{mine.hour if mine else USUAL_HOUR:%H:%M}")
        return Notice(text, buttons=[Button(label, RunCommand("briefing on")), SHOW])
    upcoming = Moment(schedule.next_moment(mine, context.actor.zone, context.now))
    text = t("Your briefing comes each day at {hour}. The next is on {when}.", hour=f"{mine.hour:%H:%M}", when=upcoming)
    return Notice(text, buttons=[Button(t("Turn it off"), RunCommand("briefing off")), SHOW])
