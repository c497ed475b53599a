"""Lets a person turn their briefing on or off and choose its hour, by `/steward briefing` or in plain words."""

import re
from datetime import time

from bot.sdk import Button, Call, Context, Moment, Notice, Refusal, RunCommand, t
from bot.sdk.text import bare
from bot.skills.briefing import schedule
from bot.skills.briefing.content import ShowBriefing
from models.briefings import Briefing

DEFAULT_HOUR = time(8)
HOUR = re.compile(
    r"(?:at )?(?P<before>早上|上午|下午|晚上)? ?(?P<hour>\d{1,2})"
    r"(?:[:.：点點](?P<minute>[0-5]\d|半)?分?)? ?(?P<after>[ap]m)?"
)
BRIEFING = r"(?:(?:my|the|a|today's) )?(?:morning |daily )?briefings?"
ZH = r"(?:我的|今[天日]的?)?(?:每日|晨[间間])?(?:[简簡][报報]|[早晨][报報])"
DAILY = r"(?: (?:every|each) (?:day|morning)| daily)?"
SHOW = rf"(?:(?:show|give)(?: me)? )?{BRIEFING}|brief me|what does my day look like|(?:查看|[显顯]示)?{ZH}"
ON = rf"(?:turn on|switch on|enable|start) {BRIEFING}|(?:turn|switch) {BRIEFING} on|(?:[开開][启啟]|打[开開]){ZH}"
OFF = rf"(?:turn off|switch off|disable|stop) {BRIEFING}|(?:turn|switch) {BRIEFING} off|(?:[关關][闭閉掉]|停止){ZH}"
AT = rf"(?:(?:send(?: me)?|give me|set|move) {BRIEFING}|brief me){DAILY} (?:at|to|for) (.+?){DAILY}"
ZH_AT = rf"每天(.+?)(?:[给給]我)?[发發傳传]?送?(?:[给給]我)?{ZH}"
SHOW_NOW = Button(t("Show it now"), Call(ShowBriefing.name))


def briefing_command(context: Context, words: list[str]) -> Notice:
    text = " ".join(words).lower()
    if not text:
        return _status(context, context.session.get(Briefing, context.actor.id))
    hour = _read_hour(text)
    if hour is None and text not in ("on", "off"):
        raise Refusal(t("“{text}” is no time of day. Try `/steward briefing 8:00`, `on` or `off`.", text=text))
    with context.write() as context:
        briefing = context.session.get(Briefing, context.actor.id)
        briefing = briefing or Briefing(user_id=context.actor.id, hour=DEFAULT_HOUR, chosen_at=context.now)
        if briefing.due_at is None or hour not in (None, briefing.hour):
            briefing.hour, briefing.chosen_at = hour or briefing.hour, context.now
        if text == "off":
            briefing.due_at = None
        else:
            schedule.set_due_at(briefing, context.actor.zone, context.now)
        context.session.add(briefing)
        return _status(context, briefing)


def understand(context: Context, message: str) -> Call | Notice | None:
    """Recognise a request about the briefing. A phrase cannot write, so a change is offered as a button."""
    text = bare(message).lower()
    if re.fullmatch(SHOW, text):
        return Call(ShowBriefing.name)
    if re.fullmatch(ON, text):
        return Notice(t("Turn your daily briefing on?"), buttons=[Button(t("Turn it on"), RunCommand("briefing on"))])
    if re.fullmatch(OFF, text):
        return Notice(
            t("Turn your daily briefing off?"), buttons=[Button(t("Turn it off"), RunCommand("briefing off"))]
        )
    match = re.fullmatch(AT, text) or re.fullmatch(ZH_AT, text)
    if match and (hour := _read_hour(match[1].strip())):
        written = f"{hour:%H:%M}"
        button = Button(t("Send it at {hour}", hour=written), RunCommand(f"briefing {written}"))
        return Notice(t("Send your briefing each day at {hour}?", hour=written), buttons=[button])
    return None


def _read_hour(text: str) -> time | None:
    """Return the time of day in "8", "7:30pm" or "早上7點半", or None if the text is not one."""
    match = HOUR.fullmatch(text)
    if match is None:
        return None
    hour, half = int(match["hour"]), match["after"] or match["before"]
    if hour > 23 or (half and not 1 <= hour <= 12) or (half == "晚上" and hour == 12):
        return None
    if half:
        hour = hour % 12 + (12 if half in ("pm", "下午", "晚上") else 0)
    return time(hour, 30 if match["minute"] == "半" else int(match["minute"] or 0))


def _status(context: Context, briefing: Briefing | None) -> Notice:
    if briefing is None or briefing.due_at is None:
        text = t("Your briefing is off. Choose its hour, as in `/steward briefing 8:00`.")
        label = t("Send it at {hour}", hour=f"{briefing.hour if briefing else DEFAULT_HOUR:%H:%M}")
        return Notice(text, buttons=[Button(label, RunCommand("briefing on")), SHOW_NOW])
    upcoming = Moment(schedule.next_moment(briefing, context.actor.zone, context.now))
    hour = f"{briefing.hour:%H:%M}"
    text = t("Your briefing comes each day at {hour}. The next is on {when}.", hour=hour, when=upcoming)
    return Notice(text, buttons=[Button(t("Turn it off"), RunCommand("briefing off")), SHOW_NOW])
