"""Requests about the briefing. A phrase stores nothing, so a change is offered as a button that runs the command."""

import re

from bot.sdk import Button, Call, Context, Notice, RunCommand, t
from bot.sdk.text import bare
from bot.skills.briefing.command import read_hour
from bot.skills.briefing.content import ShowBriefing

BRIEFING = r"(?:(?:my|the|a|today's) )?(?:morning |daily )?briefings?"
ZH = r"(?:我的|今[天日]的?)?(?:每日|晨[间間])?(?:[简簡][报報]|[早晨][报報])"
DAILY = r"(?: (?:every|each) (?:day|morning)| daily)?"
SHOW = rf"(?:(?:show|give)(?: me)? )?{BRIEFING}|brief me|what does my day look like|(?:查看|[显顯]示)?{ZH}"
ON = rf"(?:turn on|switch on|enable|start) {BRIEFING}|(?:turn|switch) {BRIEFING} on|(?:[开開][启啟]|打[开開]){ZH}"
OFF = rf"(?:turn off|switch off|disable|stop) {BRIEFING}|(?:turn|switch) {BRIEFING} off|(?:[关關][闭閉掉]|停止){ZH}"
AT = rf"(?:(?:send(?: me)?|give me|set|move) {BRIEFING}|brief me){DAILY} (?:at|to|for) (.+?){DAILY}"
ZH_AT = rf"每天(.+?)(?:[给給]我)?[发發傳传]?送?(?:[给給]我)?{ZH}"


def understand(context: Context, message: str) -> Call | Notice | None:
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
    if match and (hour := read_hour(match[1].strip())):
        written = f"{hour:%H:%M}"
        button = Button(t("Send it at {hour}", hour=written), RunCommand(f"briefing {written}"))
        return Notice(t("Send your briefing each day at {hour}?", hour=written), buttons=[button])
    return None
