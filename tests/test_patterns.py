"""Holds every regular expression of the project to linear time. `tests/patterns` finds them, and judges each."""

import json
import re
import subprocess
import sys

import pytest

from tests.patterns.ambiguity import slowness
from tests.patterns.finding import ROOT

ADVICE = """
Keep the loops from reading the same characters, as in `<[^<>]*>`; let a search begin only at the start of a run, as in
`(?<!\\s)\\s+$`; or bound a loop, as in `.{0,200}`.
If a pattern was not found, reach it in `tests.patterns.finding.exercise`.
"""


def faults(*folders):
    """Return what is wrong with the patterns in these folders, by place."""
    finder = subprocess.run([sys.executable, "-m", "tests.patterns.finding", *folders], cwd=ROOT, capture_output=True)
    assert finder.returncode == 0, finder.stderr.decode()
    found = json.loads(finder.stdout)
    return {place: why for place, *use in found if (why := "not found" if use[0] is None else slowness(*use))}


def test_every_pattern_is_linear_and_a_new_one_is_found_by_itself(tmp_path):
    lines = [
        "import re",
        r"SPACE = r'\s+'",
        r"ENDING = re.compile(SPACE + '$')",
        r"WHOLE = re.compile(SPACE + '$')",
        r"def compiled(text): return ENDING.sub('', text), WHOLE.match(text)",
        r"def inline(text): return re.sub(f'{SPACE}x', '', text)",
        r"def looped(text): return [re.fullmatch(one, text) for one in ('a', '(a+)+')]",
        r"def named(name, text): return re.match(f'.*{re.escape(name)}.*!', text)",
        r"def flagged(text): return re.search(r'^\s*x', text, re.MULTILINE)",
        r"def passed_in(pattern, text): return re.search(pattern, text)",
    ]
    (tmp_path / "added.py").write_text("\n".join(lines))
    found = faults(tmp_path)
    added = {place.partition(":")[2]: found.pop(place).split()[0] for place in list(found) if "added.py" in place}
    assert found == {}, ADVICE
    assert added == dict.fromkeys("3689", "polynomial") | {"7": "exponential", "10": "not"}


@pytest.mark.parametrize(
    ("pattern", "method", "growth"),
    [
        (r"(?:,? (?:please|thanks)|[,， ]?(?:[谢謝]{2}|好[吗嗎])|[呢吧啊]|[ .?!。？！])*$", "search", "exponential"),
        (r"(转|找|接|要)(接|到|给|一下|一?[个個位])*(人工|客服)", "search", "polynomial"),
        (r"\s+$", "search", "polynomial"),
        (r"\s++$", "search", "polynomial"),
        (r"(a|a)*b", "match", "exponential"),
        (r"(?:a|a){1,50}b", "match", "exponential"),
        (r"(\w+ ?)+", "fullmatch", "exponential"),
        (r"(?i)(a|Aa)*", "fullmatch", "exponential"),
        (r"\d*\.?\d+", "fullmatch", "polynomial"),
        (r"x(?=.*y)", "search", "polynomial"),
        (r"<!--(?:(?!-->).)*-->", "search", "polynomial"),
        (r"(?:a.*b|a)*", "match", "polynomial"),
        (r"a.{0,9999}b", "search", "polynomial"),
    ],
)
def test_a_slow_pattern_is_caught(pattern, method, growth):
    assert slowness(pattern, re.NOFLAG, method).startswith(growth)


@pytest.mark.parametrize(
    ("pattern", "method"),
    [
        (r"\s+$", "match"),
        (r"(?<!\s)\s+$", "search"),
        (r"\b\w+ing\b", "search"),
        (r"\d+", "search"),
        (r"<!--(?:(?!<!--|-->).)*-->", "search"),
        (r"<[^<>]*>", "search"),
        (r"a.{0,200}b", "search"),
        (r" *+.+", "fullmatch"),
        (r"(\w+ )*\w+", "fullmatch"),
    ],
)
def test_a_linear_pattern_passes(pattern, method):
    assert slowness(pattern, re.NOFLAG, method) is None
