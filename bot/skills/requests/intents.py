"""Offers a kind's form where no model can answer, filled in with what the message plainly says."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time
from functools import lru_cache, partial
from pathlib import Path

from babel.numbers import get_currency_symbol

from bot.sdk import Button, Context, Guess, Intent, Notice, t
from bot.sdk.text import bare, find_names, find_when, normalized
from bot.skills.requests.listing import form_of, names_for, plain
from bot.skills.requests.settings import Kind, RequestsSettings, kinds_of, title_of, tool_name

SHIPPED_EXAMPLES = {one.tool: one.examples for one in Intent.read(Path(__file__).with_name("intents.toml"))}
WORDINGS = (
    "{}",
    "request {}",
    "{} request",
    "new {} request",
    "I'd like to request {}",
    "I want to make a {} request",
    "I need to submit a request for {}",
    "apply for {}",
    "{} form",
    "申请{}",
    "{}申请",
    "我要{}",
    "我想申请{}",
)
BEFORE_A_NAME = re.compile(
    r"(?:(?:i|we|need|want|make|submit|start|open|file|raise|put in|ask|apply|request|for|an?|the|some|new)\b ?"
    r"|我|[要想]|申请|提交|提出|发起|新增|新建|填写|一[个份] ?){0,12}"
)
AFTER_A_NAME = re.compile(r"(?: request)?(?: form)?| ?(?:申请)?[单表]?")
WISH = re.compile(r"\b(?:request|apply|need|want|like|take|get|form)\b|申请|[要想]")
# These have a kind's words too, and ask for none.
NO_REQUEST = re.compile(
    # A question on the rules. How to ask is answered by the form, and "is it OK if" is a way of asking.
    r"^(?:how(?! (?:do|can) i (?:request|apply|ask|submit|get))|what|when|why|who|where|which|does|are|am"
    r"|is(?! it (?:ok|okay|al+ ?right|fine|possible)\b)|do(?! you (?:think|mind)\b))\b"
    r"|\b(?:policy|allowance|entitled)\b|多少|几[天个次]|什么|规定|政策|哪|有没有"
    # A note to oneself
    r"|^(?:todo|note)\b|\b(?:remind|remember|forget|note to|my (?:\w+ ){0,2}(?:list|tasks|to ?dos?)\b)"
    r"|提醒|记住|记一下|别忘|待办|清单"
    # A change of mind
    r"|\b(?:cancel|withdraw|no longer need|(?:don['’]?t|do not) (?:need|want))\b|取消|撤[回销]|不[用要需]"
    # Thanks, or news of what has happened
    r"|^(?:thank|(?!it )\w+ (?:is|was|has been)\b|(?:i|we) (?:just |already )?(?:bought|ordered|took|went)\b|[他她])"
)
# A sum has a sign or a word for money beside it. One such as 1.500 is read differently from country to country.
NUMBER = r"(?<![\d.])(?<!\d,)(\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(\.\d{1,2})?(?![.,]?\d| ?[km万萬千]\b)"
UNTIL = re.compile(r" (?:to|until|till|through|-|–) |[到至]", re.IGNORECASE)
MENTION = re.compile(r"<@([UW][A-Z0-9]{2,30})")


def make_intents(settings: RequestsSettings) -> list[Intent]:
    return [_intent(name, (*names_for(name, kind),), kind.examples) for name, kind in settings.requests.items()]


@lru_cache(maxsize=256)  # the same object for the same words, or each reload of config would train the guess anew
def _intent(name: str, called: tuple[str, ...], own_examples: tuple[str, ...]) -> Intent:
    examples = [*SHIPPED_EXAMPLES.get(tool_name(name), ()), *own_examples]

    def may_be_meant(message: str) -> bool:
        """With no examples, the classifier knows only the kind's names, so the message must ask for one of those."""
        if _only_names(message, called):
            return True
        if NO_REQUEST.search(plain(bare(message) or message)):
            return False
        return bool(examples or (find_names(text := plain(message), called) and WISH.search(text)))

    worded = [wording.format(one) for one in called for wording in WORDINGS]
    return Intent(tool_name(name), [*worded, *examples], partial(_guess, name), may_be_meant)


def named_plainly(context: Context, message: str) -> Notice | None:
    """Offer the form of the kind that the message names, if it says no more than that one is wanted."""
    for name, kind in kinds_of(context).items():
        if _only_names(message, names_for(name, kind)):
            return _offer(context, name, {})
    return None


def _only_names(message: str, called: Sequence[str]) -> bool:
    cuts = map(plain(bare(message)).partition, called)
    return any(
        name and BEFORE_A_NAME.fullmatch(before) and AFTER_A_NAME.fullmatch(after) for before, name, after in cuts
    )


def _guess(name: str, context: Context, message: str) -> Guess:
    found = dict(_values(context, kinds_of(context)[name], normalized(message)))
    return Guess(tool_name(name), found, _offer(context, name, found))


def _offer(context: Context, name: str, found: dict[str, str]) -> Notice:
    text = t("{title}: please fill in the form.", title=title_of(name, kinds_of(context)[name]))
    button = Button(t("Open the form"), form_of(context, name, found), "primary")
    return Notice(text, buttons=[button], private=True)


def _values(context: Context, kind: Kind, text: str) -> Iterator[tuple[str, str]]:
    """Yield the fields whose values can be picked out of a sentence. Free text cannot."""
    if kind.amount and (amount := _amount(text, kind.currency(context))):
        yield kind.amount, amount
    for name in kind.named("choice"):
        if len(named := {option for *_, option in find_names(text, kind.fields[name].options)}) == 1:
            yield name, named.pop()
    yield from zip(kind.named("person"), MENTION.findall(text), strict=False)
    days = [day.isoformat() for day in _days(MENTION.sub(" ", text), context.local_now)]
    if days and kind.period:
        yield from zip(kind.period, (days[0], days[-1]), strict=True)
    elif days and len(dates := kind.named("date")) == 1:
        yield dates[0], days[-1]


def _amount(text: str, currency: str) -> str | None:
    """Return the one sum that the text names, unless its sign is another currency's."""
    signs = {currency, *(get_currency_symbol(currency, locale)[-1] for locale in ("en", "zh_Hant"))}
    signs = {sign for sign in signs if sign == currency or not sign.isalpha()}
    signs |= {"元", "块", "塊"} if currency in ("CNY", "TWD", "HKD") else set()
    sums = [
        match[1].replace(",", "") + (match[2] or "")
        for match in re.finditer(NUMBER, text)
        if text[: match.start()].rstrip().endswith((*signs,)) or text[match.end() :].lstrip().startswith((*signs,))
    ]
    return sums[0] if len(sums) == 1 else None


def _days(text: str, now: datetime) -> list[date]:
    """Return the days on either side of a word such as "to". The last is not before the first."""
    days: list[date] = []
    for words in UNTIL.split(text, maxsplit=4):
        found = find_when(words, now)
        if days and found.when.day and found.when.day < days[-1]:
            found = find_when(words, datetime.combine(days[-1], time(), now.tzinfo))
        if found.names_day and found.when.day:
            days.append(found.when.day)
    return days
