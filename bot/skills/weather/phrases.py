"""Recognises a question about the weather without the model, in English and both Chinese scripts."""

import re

from bot.sdk import Call, Context
from bot.sdk.text import bare, read_when

WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
DAY = rf"today|tomorrow|(?:on |this )?{WEEKDAY}"
ANY_DAY = r"(?:right )?now|outside|(?:for )?(?:this|the) week"
WEATHER = r"(?:the |(?P<whose>today|tomorrow)'s )?(?:current )?(?:weather(?: forecast| report)?|forecast|temperature)"
WHERE = r"(?: (?:in|for) (?P<place>[^\W\d_](?:[^\W\d_]|[ ,.'\u0300-\u036f-]){1,40}?))?"
WHEN = rf"(?: (?:for )?(?P<day>{DAY})| (?:{ANY_DAY}))?"
LATER = WHEN.replace("<day>", "<later>")
SUBJECT = (
    rf"(?:(?:tell me|show me|give me|know|check) )?(?:(?:what|how)(?: is|'?s| will| does)? )?{WEATHER}"
    r"(?: is)?(?: going to)?(?: be| look)?(?: like)?"
    r"|(?:will it|is it going to) (?:rain|snow)|is it (?:raining|snowing)|do i need an umbrella"
)
ZH_DAY = r"[今明后後]天|(?:[周週]|星期)[一二三四五六日天]"
SENTENCES = (
    rf"(?:{SUBJECT}){WHEN}{WHERE}{LATER}",
    rf"(?:查[询詢]?(?:一下)?)?(?:[现現]在|(?P<day>{ZH_DAY}))?(?P<place>[一-鿿]{{2,4}}?)??(?:[现現]在|(?P<later>{ZH_DAY}))?的?"
    r"(?:天[气氣](?:[预預][报報])?(?:怎[么麼][样樣]|如何|好[吗嗎])?|[会會]下[雨雪][吗嗎]|[会會]不[会會]下[雨雪])",
)
NOT_A_PLACE = re.compile(
    r"\b(?:and|or|then|if|my|our|your|the|an?|this|that|next|last|there|here|general|celsius|fahrenheit|on|at|in|for"
    r"|like|be|going|\w*days?|week\w*|months?|tomorrow|tonight|morning|afternoon|evening|spring|summer|autumn|fall"
    r"|winter|january|february|march|april|may|june|july|august|september|october|november|december|is|was)\b"
    r"|[不别別和与與的我你这這那查看周週月年早晚午昨今冬夏]|星期|最近|外面|未[来來]|公司|[办辦]公|什[么麼]|[明后後前春秋]天"
)


def understand(context: Context, message: str) -> Call | None:
    text = bare(message)
    match = next(filter(None, (re.fullmatch(sentence, text, re.IGNORECASE) for sentence in SENTENCES)), None)
    if match is None:
        return None
    said, arguments = match.groupdict(), {}
    if place := said["place"]:
        # "The forecast for sales" and "the temperature in Fuji" are not about the weather.
        is_vague = re.search("forecast|temperature", text.lower()) and "weather" not in text.lower()
        if is_vague or NOT_A_PLACE.search(re.sub(", ?[A-Z]{2}$", "", place).lower()):  # "Portland, OR" is a place
            return None
        arguments["place"] = place
    if days := [day for name in ("whose", "day", "later") if (day := said.get(name))]:
        when = read_when(days[0], context.local_now)
        if len(days) > 1 or when is None or when.day is None:
            return None
        arguments["day"] = when.day.isoformat()
    return Call("get_weather", arguments)
