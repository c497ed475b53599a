"""Picks out what the model's answer asserts about this office. General knowledge and drafts are not held to sources."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.agent.guards.details import ID, Names
from bot.agent.guards.evidence import Evidence
from bot.agent.guards.numerals import FLAGS
from bot.locale.text import one_width

# What the person asks for.
REWORDING = re.compile(
    r"\b(translate|proofread|rephrase|reword|rewrite|how do (i|you) say|make (this|it) (sound|more|less)|grammar)\b"
    r"|翻[译譯成]|[润潤][色饰飾]|改[写寫]|怎[么麼][说說]",
    FLAGS,
)
WRITING = re.compile(
    r"\b(draft|write(?! (it |that )?down)|compose|wording|template|agenda|outline|out.of.office|put together"
    r"|how (should|do|can) i (reply|respond|answer|word|tell))\b"
    r"|[写寫](?!下)|[拟擬]|草稿|[议議]程",
    FLAGS,
)
ERRAND = re.compile(  # in which those words may only name a task or a meeting
    r"\W*(?:(?:please|(?:can|could) you) ){0,2}(?:remind me|book|reserve|(?:add )?(?:an? )?(?:to-?do|task))\b"
    r"|[请請]?(?:[帮幫]我)?(?:[预預]?[订訂]|[预預][约約]|(?:新增|添加)?待[办辦]|.{0,12}提醒我)",
    FLAGS,
)
FOLLOW_UP = re.compile(r"\W*((and|so|but|what about|how about|what if|are you sure)\b|那|所以)|.{1,12}呢\W*$", FLAGS)

# The parts of an answer.
DRAFT_START = re.compile(
    r"^(?:subject:|dear \w|主[旨题題]:|(?:hi|hello)\b.{0,30},$|.{0,12}[您你]好[:,]$)|(?:\bdraft\b|草稿).{0,80}:$",
    FLAGS | re.MULTILINE,
)
LEAD_IN = re.compile(r':(?: ?\n| ?["“「])')
DRAFT_END = re.compile(r"^(?:(?:best|kind|warm) ?(?:regards|wishes)?|regards|sincerely|cheers)\W?$", FLAGS | re.M)
QUOTATION = re.compile(r'“[^“”]*”|「[^「」]*」|"[^"\n]{0,600}"|^>.*', re.MULTILINE)
SENTENCE = re.compile(r"(?:[^.!?。\n]|\.(?=\w))+[.!?。]*")
ABBREVIATION = re.compile(r"\b(jan|feb|aug|sept?|oct|nov|dec|mon|tue|wed|thu|fri|approx)\.", FLAGS)
LAST_CLAUSE = re.compile(r"(?<=[;,—])(?!\d)")
QUESTION = re.compile(r"\?$|[吗嗎呢]\W{0,9}$")
QUESTION_WORD = re.compile(
    r"\W*(have|has|had|was|were|is|are|did|do|does|shall|should|would|want|which|what|who|when|why)\b", FLAGS
)

# What a sentence is about.
OFFICE = re.compile(
    r"\b(handbook|(our|the) (company|policy)|(company|office|hr|leave|travel|expense) (policy|rules)|entitled"
    r"|(annual|sick|parental|maternity|paternity|paid|of|my|your) leave|(sick|vacation|holiday|leave) days?"
    r"|days off|pto|allowances?|expenses|(can|to) (i |we )?expense|reimburs\w+|per diem|stipend"
    r"|parking|payday|probation|notice period|(much|months'?|weeks'?) notice"
    r"|bookings?|reservations?|to-?dos?|waitlist|(my|your|the|that) (order|refund|ticket|request)"
    r"|(my|your) (next )?meetings?|(?<!how )(do|can) (i|we) (get|claim|carry)"
    r"|work (from home|remotely)|remind(er)?s?|subsidy|perks?"
    r"|new (starters?|hires?)|office (is )?(opens?|closes?|closed|hours))\b"
    r"|手[册冊]|公司(?:的|[规規]定|政策)|[我咱][们們]公司|[年病事婚产產丧喪请請]假|特休|[报報][销銷账帳]|能[报報]|[补補津][贴貼助]"
    r"|停[车車]|[预預][订訂约約]|[订訂][单單]|退款|待[办辦]"
    r"|[会會][议議]室|[你您我]的[会會][议議]|[远遠][程端]|提醒|[发發]薪|薪水",
    FLAGS,
)
# A room may be named after a mountain or a city, so its name alone does not tell.
OF_A_ROOM = re.compile(
    r"\b(rooms?|desks?|seats?|holds?|fits?|capacity|screen|floor|free|available|taken|book(ed)?|reserved|yours"
    r"|you have|you've)\b|容[纳納]|可?坐|有空|[订訂]|[楼樓]",
    FLAGS,
)
THE_WORLD = re.compile(
    r"\b(by law|the law|legal(ly)?|statutory|in general|generally|typically|usually|as a rule"
    r"|most (companies|employers))\b|法定|法律|[劳勞][基动動]法|一般|通常",
    FLAGS,
)
SUGGESTION = re.compile(
    r"\W*(you (could|might)|i (can|could)|i'd|try|for example)\b|[你您]也可以|我可以|建[议議]|例如", FLAGS
)
OUR_OWN = re.compile(r"\b(handbook|our|here)\b|手[册冊]|我[们們]|本公司", FLAGS)


@dataclass(frozen=True)
class Sentence:
    text: str
    is_about_office: bool

    @property
    def unquoted(self) -> str:
        """The text without its quotations, in which someone else speaks."""
        return QUOTATION.sub("…", self.text)


def sentences(answer: str, evidence: Evidence, names: Names) -> list[Sentence]:
    """Return the sentences that the model asserts in its own voice, which leaves out questions, code and drafts."""
    question = plain(evidence.question)
    has_called = any(result.is_current for result in evidence.results)
    is_errand = ERRAND.match(question) or any(result.is_current and result.is_write for result in evidence.results)
    if REWORDING.search(question) and not is_errand:
        return []
    is_invention = WRITING.search(question) and not (has_called or is_errand)  # the person wants words, and not facts
    is_request_about_office = (
        has_called
        or bool(evidence.results and FOLLOW_UP.match(question))
        or (_is_about_office(question, names) and not THE_WORLD.search(question))
    )
    found = []
    for text in assertions(_without_draft(plain(answer), question)):
        is_exempt = is_invention or SUGGESTION.match(text) or (THE_WORLD.search(text) and not OUR_OWN.search(text))
        has_subject = _is_about_office(text, names) or (names.find(question) and OF_A_ROOM.search(text))
        found.append(Sentence(text, bool(is_request_about_office or has_subject) and not is_exempt))
    return found


def plain(text: str) -> str:
    """Return the text without code blocks and styles, in one width and with one kind of apostrophe."""
    prose = " ".join(one_width(text).split("```")[::2])
    return re.sub(r"\*\*|__|`|(?<![^\W\d])[*_](?=[^\W\d])|(?<=[^\W\d])[*_](?!\w)", "", prose).replace("’", "'")


def assertions(text: str) -> Iterator[str]:
    """Yield each sentence, less the part that asks something. A quotation stays in one piece."""
    text = QUOTATION.sub(lambda quoted: re.sub(r"[!?。]|\.(?!\w)", " ", quoted[0]), ABBREVIATION.sub(r"\1", text))
    for sentence in map(str.strip, SENTENCE.findall(text)):
        if not QUESTION.search(sentence):
            yield sentence
        elif not QUESTION_WORD.match(sentence):
            yield "".join(LAST_CLAUSE.split(sentence)[:-1])


def _is_about_office(text: str, names: Names) -> bool:
    return bool(OFFICE.search(text) or ID.search(text) or (names.find(text) and OF_A_ROOM.search(text)))


def _without_draft(answer: str, question: str) -> str:
    """Return the answer without the text that it offers for the person to use."""
    is_asked_for = WRITING.search(question)
    start = (is_asked_for and LEAD_IN.search(answer)) or DRAFT_START.search(answer)
    if not start or (not is_asked_for and start[0].lower().startswith(("hi", "hello", "你好", "您好"))):
        return answer
    end = DRAFT_END.search(answer, start.end())
    return answer[: start.start()] + "\n" + (answer[end.end() :] if end else "")
