"""Tells whether a message asks for a person. No model is involved, since the model may be the trouble."""

import re

from bot.locale.decoration import undecorated
from bot.locale.text import one_width

LOOK_BACK = 80  # characters, in which a "no" or a room changes what a match means
PERSON = (
    r"((a|an|the|some) )?((real|actual|live|human) ){0,2}"
    r"(humans?( beings?)?|person|people|agent|operator|representative|someone|somebody|anyone|manager|admin"
    r"|staff( member)?|member of staff|(customer )?support( agent| team| staff)?|customer service|help ?desk)"
    r"( (real|else))?"
)
HUMAN = (
    r"((a|an|some) )?(((real|actual|live) )?human( being| agent| help| support| assistance| operator)?|humans"
    r"|(real|actual|live) (person|people|agent|support)|operator|representative|customer (service|support)"
    r"|some(one|body) real)"
)
# What may follow the noun. Any other word makes it part of a name, as in "Human Resources".
THEN = (
    r"(?=$| (please|pls|plz|now|right|asap|immediately|urgently|today|instead|here|about|regarding|on|for|to|who|that"
    r"|because|since|my|our|not|and|or|i|im|this|thanks|thank|already|again|available|around|there|help|look|take)\b)"
)
I_WANT = r"((i|we) (\w+ ){0,2}(want|wanna|need|like|prefer|rather|demand|have|must)|id (\w+ )?(like|rather|prefer))"
MAY_I = r"((can|could|may|(how|where) (do|can)) (i|we)|let me|(is it )?possible|(any|a) way)"
FILLER = r"((hi|hello|hey|ok|okay|no|yes|steward|please|pls|plz|just|and|or|so|now) )*"
TALK = r"(talk|speak|chat)(ing)? (to|with)"
PASS_ME = (
    r"(connect|transfer|put|pass|hand|forward|escalate|switch|send|refer)"
    r"( (me|us|this|it))?( (through|over|off|on|in touch))? (to|with)"
)
ENGLISH = re.compile(
    "|".join(
        [
            rf"^{FILLER}({HUMAN}|(a )?(person|agent)|hand ?off|escalate)( (please|pls|plz|now|thanks|asap))*$",
            rf"(^{FILLER}|\b({I_WANT}|{MAY_I}|want|need)( just| please)?( to)? )({TALK}|reach|contact) {PERSON}{THEN}",
            rf"(^{FILLER}|\b(you|please) ){PASS_ME} {PERSON}{THEN}",
            rf"\b({TALK}|{PASS_ME}) {HUMAN}{THEN}",
            rf"(^{FILLER}(need|want|get|call)|\b({I_WANT}|{MAY_I} (get|have)|(get|give|find|fetch) me|is there))"
            rf"( (help|an answer) from)? {HUMAN}{THEN}",
            rf"^{FILLER}(can|could) {HUMAN}{THEN}",
            rf"^{FILLER}(get me|i (need|want)) a person( please| now)*$",
        ]
    )
)
ENGLISH_NOT = re.compile(r"\b(dont|do not|didnt|no need|never|rather not|no longer|without|wont)( \w+){0,4} ?$")
WHO_IS_THIS = re.compile(r"\b(am i|are we|(if|whether) (im|i am))( \w+)? $")  # "am I talking to a human?"
NEGATED = re.compile(r"\b(dont|not|never|no longer|no need)\b")
# After these, talking to somebody is what a booking or a to-do is for, or what a third person wants.
ENGLISH_OTHER_TALK = re.compile(r"\b(book|reserve|room|booth|desk|space|somewhere|remind me|todo|to do|wants to)\b")

STAFF = r"(人工(?!智|费|費|成本|湖|审|審|翻|合成|呼吸)|真人(?!秀)|客服(?![部团團组組会會培周週]|中心|[经經]理|[开開]))"
CHINESE = re.compile(
    "|".join(
        [
            r"^(请|請)?(人工|真人|客服)+(服务|服務|帮助|幫助)?(在吗|在嗎|呢|吧|啊|谢谢|謝謝)?$",
            rf"(转|轉|找|接|要|叫|换|換|联系|聯繫|聯絡|联络)(接|到|给|給|成|一下|下|一?[个個位]){{0,4}}{STAFF}",
            rf"(^|我想|我要|能|可以)(和|跟|与|與){STAFF}(客服)?(说|說|聊|谈|談|讲|講|沟通|溝通|对话|對話)",
            r"^(请|請)?(帮我|幫我)?(找|叫|换|換)[个個]?人(来|來)?(帮我|幫我|帮忙|幫忙|吧)?$",
            rf"有(没有|沒有)?{STAFF}(客服|服务|服務)?(吗|嗎|$)",
        ]
    )
)
CHINESE_NOT = re.compile(r"(不(用|要|想|必|需要?)?|[别別]|[无無]需|[没沒]必要)(再|帮我|幫我|给我|給我)?$")
CHINESE_OTHER_TALK = re.compile(r"提醒我|待[办辦]")
BEFORE_THE_REASON = re.compile(r":|\s-+\s|[–—(]")
LABELS = ("agent", "person", "operator", "customer service", "customer support", "客服")  # as in a pasted chat
COURTESY = re.compile(
    r"\b(please|pls|plz|now|right|asap|immediately|urgently|again|already|thanks|thank|you|hello|hey"
    r"|i said|can|could)\b"
    r"|[请請吗嗎吧啊呢我想要快]|[帮幫谢謝]|[说說]?[话話]"
)


def asks_for_a_person(message: str) -> bool:
    folded = _folded(message)
    clauses = map(_words, re.split(r"[.,;!?。\n]", folded))
    # Only what leads up to a colon counts by itself: in "to-do: talk to someone", the rest is the item.
    lead = _words(BEFORE_THE_REASON.split(folded)[0])
    if _asks(_words(folded)) or (_asks(lead) and lead not in LABELS):
        return True
    # A lone noun asks only as the whole message: in "a room for Sales, customer support" it is an item in a list.
    return any(_asks(clause) for clause in clauses if not _is_lone_noun(clause))


def gives_no_reason(message: str) -> bool:
    """Return whether a request for a person says nothing else."""
    return not COURTESY.sub("", CHINESE.sub("", ENGLISH.sub("", _words(_folded(message))))).strip()


def _folded(message: str) -> str:
    return re.sub("['’]", "", one_width(undecorated(message)).casefold())


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text))


def _asks(words: str) -> bool:
    for match in ENGLISH.finditer(words):
        before = _before(match)
        refused = ENGLISH_NOT.search(before) or NEGATED.search(before[-3:] + match[0])
        is_other_talk = match[0].startswith(("talk", "speak", "chat", "need")) and ENGLISH_OTHER_TALK.search(before)
        if not (refused or is_other_talk or WHO_IS_THIS.search(before)):
            return True
    words = words.replace(" ", "")
    leads = map(_before, CHINESE.finditer(words))
    return any(not (CHINESE_NOT.search(lead) or CHINESE_OTHER_TALK.search(lead)) for lead in leads)


def _before(match: re.Match[str]) -> str:
    return match.string[max(match.start() - LOOK_BACK, 0) : match.start()]


def _is_lone_noun(clause: str) -> bool:
    return re.fullmatch(rf"{PERSON}|hand ?off|escalate|人工|真人|客服", clause) is not None
