"""Reduces English and Chinese to the terms that keyword search compares."""

import re
import unicodedata
from functools import lru_cache

import opencc
import snowballstemmer

HAN = "\u3400-\u9fff"
ENGLISH_FILLERS = frozenset(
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
# In Simplified characters, longest first. Nearly any question may name the company or its staff.
CHINESE_FILLERS = re.compile(
    "什么时候|可不可以|为什么|是不是|有没有|能不能|怎么样|怎么办|请问|我们|你们|什么|怎么|怎样|如何|多少|多久|哪里|哪些|"
    "哪个|可以|是否|需要|应该|如果|一下|手册|公司|员工|几[天点个次]|[我你的了吗呢吧啊是有在要能和或几谁哪该都]"
)
_TO_SIMPLIFIED = opencc.OpenCC("t2s")


def is_chinese(text: str) -> bool:
    """Whether it has more Chinese words, at two characters each, than others."""
    return len(re.findall(f"[{HAN}]", text)) / 2 >= max(len(re.findall(r"[A-Za-z]+", text)), 1)


def english_words(text: str) -> list[str]:
    """Those that carry meaning. Any other language that is written with spaces is read the same way."""
    found = re.findall(rf"[^\W_{HAN}]+", unicodedata.normalize("NFKC", text).casefold())
    return [word for word in found if word not in ENGLISH_FILLERS]


def terms(text: str) -> list[str]:
    """English words by their stems. Chinese has no spaces, so its terms are characters and pairs of them."""
    found = [stem(word) for word in english_words(text)]
    if chinese := re.findall(f"[{HAN}]+", unicodedata.normalize("NFKC", text)):
        for run in CHINESE_FILLERS.sub(" ", _TO_SIMPLIFIED.convert(" ".join(chinese))).split():
            found += [*run, *(run[place : place + 2] for place in range(len(run) - 1))]
    return found


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    return str(snowballstemmer.stemmer("english").stemWord(word))  # a stemmer cannot be shared among threads
