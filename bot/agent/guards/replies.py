"""Tells from its wording whether a reply answers, asks back, or says that there is no answer.

Any sentence that is not known to be something else counts as an answer, so a doubt brings in a person.
"""

import re

from bot.locale.text import one_width

CLAUSE_END = re.compile(r"(?<=[.!?;])\s+|(?<=[。?!;])|\n|\s[-–]\s|—|\b(?:but|however|though|although)\b|但是?|不[过過]")
SOURCE = r"(handbook|documents?|docs|search|results?|passages?|sources?|it)"
NO_ANSWER = re.compile(
    r"\b(i|we)( \w+){0,2} (cant|cannot|couldnt|could not|didnt|did not|dont|do not|am not able|wasnt able|unable)"
    r"( to)?( \w+)? (find|know|see|have|answer|help|say|tell|locate|assist|do|confirm)\b"
    r"|^\W*(sorry\W+)?i (cant|cannot|am unable to)\b|\bi (cant|cannot|am unable to)\W*$"
    r"|\bim (not able|unable) to\b|\bi can only\b|\b(im|i am) not (sure|certain)\b"
    r"|\b(found|find|have|has|had|turned up|returned|says?) (nothing|no (good |relevant |clear )?"
    r"(answer|information|mention|match|results?|idea|tool|way|details?|guidance))"
    r"|\btheres? (is )?no (answer|information|mention|match)|\bnothing( \w+){0,6} in (the|our) (\w+ )?handbook"
    rf"|\b{SOURCE} (doesnt|does not|dont|do not|didnt|did not)( seem to| appear to)?"
    r" (say|mention|address|answer|specify|contain|have any|turn up)\b"
    r"|\bhandbook (doesnt|does not)( seem to| appear to)? (cover|include|have)\b|\bhandbook is silent"
    r"|\b(not|isnt|arent)( \w+)? (in|by) (the|our) (\w+ )?handbook|^no idea|\b(outside|beyond) (of )?(what i|my)\b"
    r"|\bnot something (that )?i can"
    r"|找不到|查不到|[没沒]有?(找到|查到|提到|提及|相[关關]|答案|[关關][于於])|未(找到|提及|提到)|不(知道|清楚|[确確]定)"
    r"|手[册冊].{0,3}[没沒]有|[无無]法(回答|[帮幫]|[协協]助)|[帮幫]不[了上]|我只能"
)
GUESS = re.compile(
    r"\b(probably|likely|usually|typically|generally|normally|most|assume|think|guess|believe|so (you|it|its|they))\b"
    r"|通常|一般|大概|[应應][该該]|所以"
)
ASIDE = re.compile(
    r"^\W*+((im |i am )?sorry( about that)?|unfortunately|apologies|(很)?抱歉|[对對]不起|不好意思)?\W*$"
    r"|^(please|you (could|can|may|might)( want to)?|id (suggest|recommend)|i (suggest|recommend)|try|its best to)?"
    r" ?(try )?(ask|contact|check(ing)? with|reach(ing)? out|putting|rephras)"
    r"|\b(can|could|may|might|should|would)( be able to)? (help|know)\b|\blet me know\b|^i (searched|looked|checked)\b"
    r"|^([请請]|建[议議]|[你您]?可以).{0,8}([问問询詢]|[联聯][系繫絡络])"
)
QUESTION = re.compile(
    r"\?|\b(tell me|let me know) (wh|how|the|more|a)|\bplease (say|give|name|specify|provide|choose|pick)\b"
    r"|^(please |just |then )*(send|give|tell|share|provide|name|choose|pick|specify) (me|us|the|your|an?|one)\b"
    r"|\bi(ll| will)?( still| just| also)? need (to know|the|an?|your)\b|[请請](告[诉訴]|提供|指定|[选選])"
)
COURTESY = re.compile(
    r"(anything|something|what) else|(how|what) (can|may) i (help|do)|can i help|does (that|this) help"
    r"|[还還]有(什[么麼]|其[他它]|[别別]的)|[还還]需要|有什[么麼]可以"
)


def admits_no_answer(reply: str) -> bool:
    """Return whether the reply says that it has no answer, to all of the request or to a part."""
    return any(map(NO_ANSWER.search, _clauses(reply)))


def gives_an_answer(reply: str) -> bool:
    """Return whether the reply does more than ask, apologise, refer to someone and say that it has no answer."""
    return any(
        GUESS.search(clause) or not (NO_ANSWER.search(clause) or ASIDE.search(clause))
        for clause in _clauses(reply)
        if not clause.endswith("?")
    )


def asks_back(reply: str) -> bool:
    """Return whether the reply asks about the request, which "Anything else?" does not."""
    return any(QUESTION.search(clause) and not COURTESY.search(clause) for clause in _clauses(reply))


def _clauses(reply: str) -> list[str]:
    text = re.sub(r"['’*_`]", "", one_width(reply).casefold())
    return [clause.strip(" ,") for clause in CLAUSE_END.split(text)]
