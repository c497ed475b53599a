"""Guesses at a sum that is put into words, or stands inside a sentence. `intents.toml` has the examples."""

import re
from pathlib import Path

from bot.sdk import Context, Guess, Intent, Notice, Refusal, t
from bot.sdk.text import NUMBER_WORDS, normalized
from bot.skills.calculator import notation
from bot.skills.calculator.phrases import FIGURE, OPERATION, SPELLINGS

IN_WORDS = {
    r"[$€£¥]|\b(?:dollars?|euros?|bucks)\b|[元块塊]": "",
    rf"(?<![\d,.]){FIGURE} ?% (?:tip|tax|vat) (?:on|of|for) (?:an? )?": r"\1% of ",
    rf"(?<![\d,.]){FIGURE} ?% (?:discount on|off(?: of)?) {FIGURE}": r"\2 - \1%",
    rf"\b(?:add|sum of|total of|add up) {FIGURE} (?:and|to|with) ": r"\1 + ",
    rf"\b(?:subtract|take) {FIGURE} (?:away )?from {FIGURE}": r"\2 - \1",
    rf"\bdifference between {FIGURE} and ": r"\1 - ",
    rf"\b(?:multiply|product of) {FIGURE} (?:by|and|with) ": r"\1 * ",
    rf"\b(?:divide|split|share) {FIGURE} (?:by|between|among|across|into) ": r"\1 / ",
    r"(?<=\d) ?(?:(?:split|shared|divided) (?:between|among|across|by)|over|split|分[给給成]|除(?!以)) ?(?=\d)": " / ",
    r"(?<=\d) (?:take away|less|subtracted by) ": " - ",
    r"(?<=\d) added to ": " + ",
    rf"\b(?:square root|sqrt)(?: of)? {FIGURE}": r"sqrt(\1)",
    r"\bhalf of (?=\d)": "50% of ",
    r"\b(?:double|twice) (?=\d)": "2 * ",
    r"\bnegative (?=\d)": "-",
    r"(?<=\d) cubed\b": " ^ 3",
    r" (?:raised )?to the (\d{1,3})(?:st|nd|rd|th)(?: power)?": r" ^ \1",
}
WHAT_IS_COUNTED = re.compile(
    r"(?<=\d) (?!thousands|[mb]illions|dozens)[a-z]{3,20}s"
    r"(?= (?:plus|minus|times|divided|multiplied|split|shared) )"
)
EXPRESSION = re.compile(
    r"(?:(?<!\S)[−-])?(?:sqrt|[\d(]|\.\d)(?:sqrt|\bof\b|(?<![a-z])x(?![a-z])|[.,]\d|[\d ()+*/^%²³×÷−-])*+"
)
# Outside the expression, any of these would be left out of the sum unseen.
PART_OF_THE_SUM = re.compile(
    r"\d|\b(?:k|m|bn|(?:hundred|thousand|[mb]illion|dozen|quarter|third)s?|hal(?:f|ved?)|(?:doub|trip)led?|twice|minus"
    r"|log|ln|sin|cos|tan|root|factorial)\b|[百千万萬亿億半倍]|[平立开開]方|[负負]|[×÷*^]| \+ "
)


def calculation(context: Context, message: str) -> Guess:
    text = re.sub("[a-z]+", lambda word: str(NUMBER_WORDS.get(word[0], word[0])), normalized(message).lower())
    text = WHAT_IS_COUNTED.sub("", text)
    for words, sign in (SPELLINGS | IN_WORDS).items():
        text = re.sub(words, sign, " ".join(text.split()))
    expression = max(EXPRESSION.findall(text), key=len, default="").strip()
    is_whole = not (PART_OF_THE_SUM.search(text.replace(expression, " ")) or re.search(r"\d \d", expression))
    if is_whole and OPERATION.search(expression.translate(notation.TO_ASCII)):
        try:
            notation.parse(expression)
        except Refusal:
            pass
        else:
            return Guess("calculate", {"expression": expression})
    return Guess("calculate", question=Notice(t("Please write it as a sum, such as 15% of 80 or (120 + 45) / 3.")))


INTENTS = Intent.read(Path(__file__).with_name("intents.toml"), calculate=calculation)
