"""Keyword search in English and Chinese: scores how much of a question each passage covers."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import snowballstemmer

from bot.sdk.text import is_chinese, normalized, simplified
from bot.skills.handbook.passages import Passage

HAN = "\u3400-\u9fff"
ENGLISH_STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a about after all allowed also am an and any anyone anything are as at be been before being but by can could
        d did do does doesn doing don during each for from get gets getting give go got had handbook happen happens has
        have having he her here him his how i if in into is isn it its just know ll long m many may me much must my need
        no not of often on one or our please re s say says shall she should so some someone t take tell than that the
        their them then there these they this those to up us ve want was we were what when where whether which while
        who whom whose why will with would you your""",
    )
)
# In Simplified characters, longest first. "Company" and "staff" are here, as nearly any question may name them.
CHINESE_STOP_WORDS = re.compile(
    "什么时候|可不可以|为什么|是不是|有没有|能不能|怎么样|怎么办|请问|我们|你们|什么|怎么|怎样|如何|多少|多久|哪里|哪些|"
    "哪个|可以|是否|需要|应该|如果|一下|手册|公司|员工|几[天点个次]|[我你的了吗呢吧啊是有在要能和或几谁哪该都]"
)
ONE_MENTION = 0.8  # the strength of a term that a passage mentions once; a heading or many mentions give 1
UNKNOWN_PAIR = 0.35  # the weight of two Chinese characters that the handbook never joins, as they are rarely a word


def english_words(text: str) -> list[str]:
    """Return the words that are not stop words. Any language that is written with spaces is treated as English."""
    found = re.findall(rf"[^\W_{HAN}]+", normalized(text).casefold())
    return [word for word in found if word not in ENGLISH_STOP_WORDS]


def terms(text: str) -> list[str]:
    """Return the text's search terms: English stems and, as Chinese has no spaces, its characters and their pairs."""
    found = [stem(word) for word in english_words(text)]
    if chinese := re.findall(f"[{HAN}]+", normalized(text)):
        for run in CHINESE_STOP_WORDS.sub(" ", simplified(" ".join(chinese))).split():
            found += [*run, *(run[position : position + 2] for position in range(len(run) - 1))]
    return found


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    return str(snowballstemmer.stemmer("english").stemWord(word))  # threads cannot share a stemmer


class KeywordIndex:
    """An inverted index of the passages, in which a rare term weighs more than a common one."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self._count = len(passages)
        self.in_chinese = [is_chinese(passage.prose) for passage in passages]
        self._matches: dict[str, list[tuple[int, float]]] = {}  # by term, its passages' positions and its strengths
        for position, passage in enumerate(passages):
            strengths = {term: 1 - (1 - ONE_MENTION) / n for term, n in Counter(terms(passage.prose)).items()}
            strengths |= dict.fromkeys(terms(passage.topic), 1.0)
            shared = {strength: (position, strength) for strength in strengths.values()}  # to save memory
            for term, strength in strengths.items():
                self._matches.setdefault(term, []).append(shared[strength])

    def coverage(self, query: str) -> list[float]:
        """Return a score from 0 to 1 for each passage. A term that the handbook lacks lowers them all."""
        covered = [0.0] * self._count
        for term, share in self.shares(query).items():
            for position, strength in self._matches.get(term, ()):
                covered[position] += strength * share
        return covered

    def shares(self, query: str) -> dict[str, float]:
        """Return each term's share of the question. The shares add up to less than 1 if every term is common."""
        weights = {term: self._weight(term) for term in terms(query)}
        whole = max(sum(weights.values()), self._idf(1))
        return {term: weight / whole for term, weight in weights.items()}

    def _weight(self, term: str) -> float:
        frequency = len(self._matches.get(term, ()))
        idf = self._idf(max(frequency, 1))
        return idf * UNKNOWN_PAIR if not frequency and re.fullmatch(f"[{HAN}]{{2}}", term) else idf

    def _idf(self, frequency: int) -> float:
        return math.log(1 + (self._count + 1) / frequency)
