"""Finds the clauses in which the model's reply says that something was done."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from bot.agent.guards.scope import Sentence


@dataclass(frozen=True)
class Action:
    """A kind of work that a reply may claim. Each string is a regular expression."""

    english: str  # its verbs
    chinese: str
    tools: str  # matches the name of a tool that does it
    records: str  # matches a look-up's result that shows it


NOTHING = "(?!)"
BOOK = Action(
    "booked|reserved|secured|grabbed",
    "[预預][订訂约約定]|[订訂]好|[订訂](?=了)",
    "^(?!cancel|delete).*(book|reserv|schedul)",
    "booked|booking|busy|taken|confirmed|held",
)
CANCEL = Action(
    "cancell?ed|deleted|removed|undone|released|freed|withdr[ae]wn?|dropped|forgotten",
    "取消|[删刪]除|移除|撤[销銷回]|[释釋]放|忘[记記掉]",
    "cancel|delet|remov|undo|forget|leave|end_",
    "cancel|delet",
)
PAY = Action(
    "refunded|credited|paid",
    "退[款还還费費回]|退(?=了)|[补補][偿償]",
    "refund|credit|pay",
    r"\b(refund|credit)",
)
SEND = Action(
    r"sent|e-?mailed|forwarded|notified|messaged|submitted|invited|informed|told|posted"
    r"|contacted|asked (?!you)\w+ to|let (?!me |us )[\w ]{1,30} know",
    "[发發][送出给給]|寄[出送给給]|[传傳][送给給]|通知|提交|送出|邀[请請]",
    "send|mail|notif|submit|post|invit|messag",
    "sent|shipped|deliver",
)
ORDER = Action(
    "ordered|bought|purchased|placed (?:an|the|your) order",
    "[订訂][购購]|下[单單]|[购購][买買]",
    "^order|buy|purchas",
    "order|paid",
)
REMIND = Action(
    r"(?:set|added|created|scheduled) (?:up )?(?:an?|the|your) (?:reminder|alarm)", NOTHING, "remind", "remind"
)
ADD = Action(
    r"added(?! up| together| \d)|created|saved|put(?= \w+ (?:on|in|down))",
    "添加|新增|加入|加到|建立|[创創]建|[记記][下住]",
    "^(?!.*book)(add|creat|join|set|remember|save)",
    r"\w",
)
CHANGE = Action(
    "moved|rescheduled|changed|updated|renamed|extended|shortened|switched|marked|ticked|checked you in",
    "修改|更改|更新|改[到为為成期好]|延[长長]|[标標][记記]",
    "move|chang|updat|edit|complet|end_|check_in",
    NOTHING,
)
# Work of any kind, so that any run can bear it out.
OTHER = Action(
    "done|all set|completed|processed|issued|granted|approved|confirmed(?! that)|scheduled|arranged",
    "完成|[办辦]好|搞定|[处處]理好|批准|安排",
    r"\w",
    r"\w",
)
SPECIFIC = (BOOK, CANCEL, PAY, SEND, ORDER, REMIND, ADD, CHANGE)


class Voice(Enum):
    """How a claim is phrased, which decides what counts as evidence for it."""

    OWN = auto()  # "I have booked it", which only a run can support
    EVENT = auto()  # "It has been booked", which a record may show
    STATE = auto()  # "It is booked", which is how a look-up is reported


@dataclass(frozen=True)
class Claim:
    action: Action
    voice: Voice
    clause: str  # with what follows it in the sentence, up to the next claim


CLAUSE = re.compile(r"(?=[;,—]|\s[-–]\s|\bbut\b|\bso\b|但)")
NOT_ASSERTED = re.compile(
    r"\b(not|no|nothing|never|none|neither|nobody|cannot|unable|if|once|when|after|before|until|unless|whether|will"
    r"|would|should|could|can|may|might|must|said|says?)\b|n't|'ll|[没沒未不无無]|如果|一旦|是否|若|假如|[会會将將]被"
    r"|可以|需要|[后後](?!天)"
)
CONDITION = re.compile(r"\W*(?:(?:if|once|when|as soon as|after) you\b|如果|一旦|等[你您])", re.IGNORECASE)
_GAP = ".{0,200}"
_ADVERBS = r"(?:(?:just|now|already|also|successfully|all|gone ahead and|went ahead and) )*"
_FOR_YOU = "[为為帮幫替给給][你您]"
_THING = r"(?:room|booking|refund|credit|order|request|reminder|invit\w{1,6}|to-?do|task|e-?mail|message)s?"
# Ways to say that something was done that have none of its verbs.
IDIOMS = {
    BOOK: re.compile(
        rf"\b(?:is|'s) (?:all |now )?yours\b|是[你您]的了|\b(?:booking|reservation)\b{_GAP} is (?:now )?confirmed"
    ),
    REMIND: re.compile(
        r"\bi(?:'ll| will) remind you\b|\breminder (?:is |has been )?set\b"
        r"|提醒已|已[设設].{0,30}提醒|[会會].{0,20}提醒[你您]"
    ),
    OTHER: re.compile(r"\b(?:gone|went) through\b|\bon (?:its|the) way\b"),
}


def claims(sentence: Sentence) -> Iterator[Claim]:
    """Yield each claim in the sentence, ignoring quotations, negations and conditions."""
    if CONDITION.match(sentence.text):  # which governs the clauses after its own
        return
    clauses = CLAUSE.split(sentence.unquoted)
    found = [_claimed(clause.lstrip(";,— ").lower(), sentence.is_about_office) for clause in clauses]
    for place, claimed in enumerate(found):
        end = next((later for later in range(place + 1, len(found)) if found[later]), len(found))
        yield from (Claim(action, voice, "".join(clauses[place:end])) for action, voice in claimed)


def _claimed(clause: str, is_about_office: bool) -> list[tuple[Action, Voice]]:
    found = [(action, voice) for action in (*SPECIFIC, OTHER) if (voice := _voice(action, clause, is_about_office))]
    return [(action, voice) for action, voice in found if action not in (ADD, OTHER) or REMIND not in dict(found)]


def _voice(action: Action, clause: str, is_about_office: bool) -> Voice | None:
    """Return how the clause claims this action, or None if it does not."""
    verb, sign = rf"{_ADVERBS}(?:{action.english})\b", f"(?:{action.chinese})"
    if is_about_office and action in IDIOMS and (idiom := IDIOMS[action].search(clause)):
        return None if NOT_ASSERTED.search(clause.replace(idiom[0], "")) else Voice.EVENT
    if not re.search(rf"\b(?:{action.english})\b|{sign}", clause):
        return None
    forms = [
        (Voice.OWN, rf"(?:\b(?:i|we)(?:'ve| have)? (?:\w+ .{{0,120}}\band )?|^and ){verb}(?!{_GAP}(?:\bbelow|:$))"),
        (
            Voice.OWN,
            rf"(?:我已[经經]?|已[经經]?(?:[为為帮幫替给給将將把])|{_FOR_YOU}(?={_GAP}[了好]\W*$)).{{0,30}}?{sign}",
        ),
        (Voice.OWN, rf"(?:\bis|\bare|'s|'re|\bbeen) (?:(?=now |successfully ){verb}|{verb}{_GAP}\bfor you\b)"),
        (Voice.OWN, rf"{sign}成功|成功{sign}"),
        (Voice.EVENT, rf"\b(?:it|that|they|your .{{1,60}}|{_THING})(?: has| have|'s) {_ADVERBS}been {verb}"),
        (Voice.EVENT, rf"^[^\w•-]*(?:{_THING} )?{verb}(?! by| ?:$| \w+s\b)"),
        (Voice.STATE, rf"已[经經]?(?:被|有人|[满滿]){sign}"),
        (Voice.EVENT, rf"已[经經]?{sign}(?!的)|^[并並]?{sign}[好完]?了(?![解吗嗎])"),
    ]
    if action in (BOOK, CANCEL, OTHER):
        forms.append((Voice.STATE, r"\b(?:you're|you are|it's|it is|that's) " + verb))
    if is_about_office:  # elsewhere, "it was cancelled" is history
        forms += [
            (Voice.STATE, rf"有人{sign}"),
            (Voice.EVENT, rf"\b(?:was|were|been) {verb}|{sign}[好完]?了(?![解吗嗎])"),
        ]
        if action in (BOOK, CANCEL, OTHER):
            forms.append((Voice.STATE, rf"(?:\bis|\bare|'s|'re) {verb}(?! by| through| via)"))
    for voice, form in forms:
        if (match := re.search(form, clause)) and not NOT_ASSERTED.search(clause, 0, match.end()):
            return voice
    return None
