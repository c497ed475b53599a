"""Finds the sentences in which the model's reply says that something was done."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from bot.locale.text import one_width


@dataclass(frozen=True)
class Action:
    """A kind of work that a reply may claim. Each string is a regular expression."""

    english: str  # its verbs
    chinese: str
    tools: str  # matches the name of a tool that does it
    records: str  # matches a look-up's result that shows it
    is_vague: bool = False  # its verbs may describe any work


BOOK = Action(
    "booked|reserved|scheduled",
    "[预預][订訂约約定]|[订訂]好|[订訂](?=了)|安排",
    "^(?!cancel|delete).*(book|reserv|schedul)",
    "booked|booking|busy|taken|confirmed|held",
)
CANCEL = Action(
    "cancell?ed|deleted|removed|undone", "取消|[删刪]除|移除|撤[销銷]", "cancel|delet|remov|undo", "cancel|delet"
)
PAY = Action(
    "refunded|credited|paid", "退[款还還费費回]|退(?=了)|[补補][偿償]", "refund|credit|pay", "refund|credit|paid"
)
SEND = Action(
    "sent|e-?mailed|forwarded|notified|messaged|submitted|ordered",
    "[发發][送出给給]|寄[出送给給]|[传傳]送|通知|提交|送出",
    "send|mail|notif|submit",
    "sent|shipped|deliver",
)
ADD = Action(
    r"added(?! up| together| \d)|created|saved|set(?= an? (?:reminder|alarm|timer))",
    "添加|新增|加入|加到|建立|[创創]建|[记記]下",
    "^(add|creat)(?!.*book)",
    r"\w",
    is_vague=True,
)
CHANGE = Action(
    "moved|rescheduled|changed|updated|renamed|extended|completed|marked|processed|issued|granted|approved"
    "|confirmed(?! that)",
    "修改|更改|更新|改[到为為成期好]|[标標][记記]|批准",
    r"\w",
    r"\w",
    is_vague=True,
)
ANY = Action("done|all set", "完成|[办辦]好|搞定|[处處]理好", r"\w", r"\w", is_vague=True)
ACTIONS = (BOOK, CANCEL, PAY, SEND, ADD, CHANGE, ANY)


class Voice(Enum):
    """How a claim is phrased, which decides what counts as evidence for it."""

    OWN = auto()  # "I have booked it", which only a run can support
    EVENT = auto()  # "It has been booked", which a record may show
    STATE = auto()  # "It is booked", which is how a look-up is reported


@dataclass(frozen=True)
class Claim:
    action: Action
    voice: Voice
    sentence: str


SENTENCE = re.compile(r"(?:[^.!?。\n]|\.(?=\w))+[.!?。]*")
CLAUSE = re.compile(r"[;,—]|\s[-–]\s|\bbut\b|\bso\b|但")
NOT_ASSERTED = re.compile(
    r"\b(not|no|nothing|never|none|neither|nobody|cannot|unable|if|once|when|after|before|until|unless|whether|will"
    r"|would|should|could|can|may|might|must|said|says?)\b|n't|'ll|[没沒未不无無]|如果|一旦|是否|若|假如|[会會将將]被"
)
QUESTION = re.compile(r"\?$|[吗嗎呢]\W*$")
QUESTION_WORD = re.compile(
    r"\W*(have|has|had|was|were|is|are|did|do|does|shall|should|would|which|what|who|when|why)\b"
)
_GAP = ".{0,200}"
_ADVERBS = r"(?:(?:just|now|already|also|successfully|all|gone ahead and|went ahead and) )*"


def claims(reply: str) -> Iterator[Claim]:
    """Yield each claim in the reply, ignoring quotations, questions, negations and conditions."""
    text = re.sub(r"[*_`]|“[^“”]*”|「[^「」]*」|^>.*", "", one_width(reply), flags=re.MULTILINE)
    for sentence in SENTENCE.findall(text.replace("’", "'")):
        clauses = [clause.strip().lower() for clause in CLAUSE.split(sentence)]
        if QUESTION.search(sentence.strip()):
            clauses = [] if QUESTION_WORD.match(clauses[0]) else clauses[:-1]
        for clause in clauses:
            for action in ACTIONS:
                if voice := _voice(action, clause):
                    yield Claim(action, voice, sentence)


def _voice(action: Action, clause: str) -> Voice | None:
    """Return how the clause claims this action, or None if it does not."""
    verb, sign = rf"{_ADVERBS}(?:{action.english})\b", f"(?:{action.chinese})"
    for_you = "[为為帮幫替给給][你您]"
    forms = [
        (Voice.OWN, rf"\b(?:i|we)(?:'ve| have)? (?:\w+ed .{{0,80}}\band )?{verb}(?!{_GAP}(?:\bbelow|:$))"),
        (Voice.OWN, rf"(?:我已[经經]?|已[经經]?(?:{for_you}|[将將把])|{for_you}(?={_GAP}[了好]\W*$)).{{0,30}}?{sign}"),
        (Voice.OWN, rf"(?:\bis|\bare|'s|'re|\bbeen) (?:(?=now |successfully ){verb}|{verb}{_GAP}\bfor you\b)"),
        (Voice.OWN, rf"{sign}成功|成功{sign}"),
        (Voice.EVENT, rf"(?:\b(?:has|have|'s) {_ADVERBS}been|\bwas|\bwere) {verb}"),
        (
            Voice.EVENT,
            rf"^[^\w•-]*(?:(?:room|booking|refund|credit|order|to-?do|task|e-?mail) )?{verb}(?! by| ?:| \w+s\b)",
        ),
        (Voice.STATE, rf"已[经經]?(?:被|有人|[满滿]){sign}"),
        (Voice.EVENT, rf"已[经經]?{sign}(?!的)|{sign}[好完]?了(?![解吗嗎])"),
    ]
    if action in (BOOK, CANCEL, ANY):
        forms.append((Voice.STATE, rf"(?:\bis|\bare|'s|'re) {verb}(?! by| through| via)"))
    if action is BOOK:
        forms.append((Voice.EVENT, rf"\b(?:booking|reservation)\b{_GAP} is (?:now )?confirmed"))
    for voice, form in forms:
        if (match := re.search(form, clause)) and not NOT_ASSERTED.search(clause, 0, match.end()):
            return voice
    return None
