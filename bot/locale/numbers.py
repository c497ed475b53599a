"""The words for numbers, in English and Chinese."""

_UNDER_TWENTY = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
    fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""

UNDER_TWENTY = {word: value for value, word in enumerate(_UNDER_TWENTY.split())}
TENS = {word: value * 10 for value, word in enumerate(_TENS.split(), 2)}
ORDINALS = {word: value for value, word in enumerate(_ORDINALS.split(), 1)} | {"thirtieth": 30}
CHINESE_DIGITS = {sign: value for value, sign in enumerate("零一二三四五六七八九")} | {"〇": 0, "两": 2, "兩": 2}

# Each number that is one word, in either language: 0 to 19 and the tens in English, and 0 to 10 in Chinese.
NUMBER_WORDS = UNDER_TWENTY | TENS | CHINESE_DIGITS | {"十": 10}
