"""Chooses the messages that the handbook answers when there is no model. A model answers them all better."""

import re
from pathlib import Path

from bot.sdk import Call, Context, Guess, Intent
from bot.sdk.text import find_when, normalized
from bot.skills.handbook.search import QUERY_CHARACTERS, SearchHandbook, is_worth_quoting, look_up

BOOK = r"(?:(?:the|our) )?(?:(?:company|employee|staff) )?handbook"
CHINESE_BOOK = r"(?:公司|[员員]工)*的?手[册冊][里裡裏中上]?面?"
NAMING_THE_HANDBOOK = (
    rf"(?:(?:can|could) you )?(?:please )?(?:search|check|ask|look in) {BOOK}(?: for| about| on|:)? (.+)",
    rf"(?:(?:can|could) you )?(?:please )?(?:look up|find|search for) (.+) in {BOOK}",
    rf"what does {BOOK} say (?:about|on) (.+)",
    r"handbook: ?(.+)",
    rf"[请請]?(?:[帮幫]我)?(?:搜[索尋寻]?|查[询詢找]?)(?:一下)?{CHINESE_BOOK}(?:[关關][于於]|的)?[:, ]*+(.+)",
    rf"[请請]?(?:[帮幫]我)?在{CHINESE_BOOK}(?:搜[索尋寻]?|查[询詢找]?|找)(?:一下)?[:, ]*+(.+)",
    rf"{CHINESE_BOOK}(?:[关關對对][于於]?)(.+?)(?:是?怎[么麼]|有什[么麼])(?:[说說写寫]|[规規]定)的?",
    rf"{CHINESE_BOOK}(?:是?怎[么麼](?:[说說写寫]|[规規]定)的?|:)[:, ]*+(.+)",
)
QUESTION = re.compile(
    r"\?|^(what|whats|when|where|who|why|how|which|is|are|am|do (i|we)|does|can|may|should|must|tell me about)\b"
    r"|[吗嗎呢几幾谁誰哪]|什[么麼]|怎[么麼样樣]|如何|多[少久]|是否|能不能|可不可以|有[没沒]有",
    re.IGNORECASE,
)
# Matches a question about Steward itself, or a request that it act.
FOR_STEWARD = re.compile(
    r"^(\w+,? ){0,2}(are|can|could|would|will|do|did) you\b(?! (tell|know|explain))"
    r"|^(how|what)('?s| is| was) (your|it going)\b|^please\b|[帮幫替]我|^你(?!好|知道)",
    re.IGNORECASE,
)
AN_ORDER = re.compile(
    r"(?:please )?(?:cancel|book|change|move|order|submit|approve|send)\b|取消|[帮幫]我(?![查看找])", re.I
)
THE_TIME = re.compile(r"\btime (?:is it|it is)\b|\b(?:current|local) time\b|[现現]在.{0,6}[几幾][点點]", re.IGNORECASE)
FREE = re.compile(
    r"\b(?:free|available|taken|booked|book|rooms?|desks?)\b|有空|有人|[会會][议議]室|[预預][订訂约約]", re.I
)


def question(context: Context, message: str) -> Call | None:
    """Return a search if the message names the handbook, or is a question for which it has a good passage."""
    text = normalized(message)[:QUERY_CHARACTERS]
    for phrase in NAMING_THE_HANDBOOK:
        if named := re.fullmatch(phrase, text.rstrip("?.!。 "), re.IGNORECASE):
            return Call(SearchHandbook.name, {"query": named[1]})
    is_question = QUESTION.search(text) and not (FOR_STEWARD.search(text) or _is_about_now(context, text))
    if is_question and is_worth_quoting(look_up(context, text)):
        return Call(SearchHandbook.name, {"query": text})
    return None


def about_policy(context: Context, message: str) -> Guess | None:
    """Return a search for a message that reads like a question on the company's rules, whatever will be found."""
    text = normalized(message)[:QUERY_CHARACTERS]
    if named := question(context, message):
        return Guess(named.tool, named.arguments)
    return None if AN_ORDER.match(text) or _is_about_now(context, text) else Guess(SearchHandbook.name, {"query": text})


def _is_about_now(context: Context, text: str) -> bool:
    """Return whether the question is about the clock or what is free, which no document can answer."""
    names_a_day = find_when(text, context.local_now).when.day
    return bool(THE_TIME.search(text) or (names_a_day and FREE.search(text)))


INTENTS = Intent.read(Path(__file__).with_name("intents.toml"), search_handbook=about_policy)
