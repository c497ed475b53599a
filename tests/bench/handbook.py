"""Scores the handbook's search on labelled questions. `HANDBOOK`, `QUESTIONS` and `EMBEDDINGS` replace the defaults."""

import json
import os
import resource
import sys
from collections import defaultdict
from pathlib import Path

from bot.config.schema import Signals
from bot.config.terms import DEFAULT_EMBEDDINGS
from bot.playground import sample
from bot.sdk.text import is_chinese
from bot.skills.handbook.folder import folder_at
from bot.skills.handbook.index import HandbookIndex
from bot.skills.handbook.search import _notice, is_worth_quoting
from bot.skills.handbook.settings import Handbook

HANDBOOK = os.environ.get("HANDBOOK") or sample.CONFIG.with_name("handbook")
QUESTIONS = Path(os.environ.get("QUESTIONS") or Path(__file__).with_name("handbook_sample.jsonl"))
EMBEDDINGS = os.environ.get("EMBEDDINGS") or DEFAULT_EMBEDDINGS
THRESHOLD = Signals().retrieval_score


def labelled(passages, row):
    """Return the source and text of each passage that answers the question: it has a label's file and words."""
    right = set()
    for file, words in row["answers"]:
        matches = {
            (one.source, one.text)
            for one in passages
            if one.file == file and words in " ".join([*one.headings, *one.text.split()])
        }
        if not matches:
            sys.exit(f"No passage of {file} in {HANDBOOK} has the words {words!r}.")
        right |= matches
    return right


def judge(found, right):
    """Return whether each count that this question belongs to goes up."""
    is_confident = bool(found.hits) and found.hits[0].score >= THRESHOLD
    hits = [hit for hit in found.hits[:3] if (hit.source, hit.text) in right]
    verdicts = {"found": is_confident and bool(hits)} if right else {"held_back": not is_confident}
    notice = _notice(found)  # what a person sees when there is no chat model
    quotation = notice.text.markdown if is_worth_quoting(found) else ""
    quotes_right = any(
        hit.source == found.hits[0].source and all(line in quotation for line in hit.text.splitlines()) for hit in hits
    )
    verdicts["wrong_unmarked"] = bool(quotation) and not quotes_right and not notice.warnings
    return verdicts | ({"right_marked": bool(notice.warnings)} if quotes_right else {})


def languages(question, right):
    """Name the question's language, and that of its answer if they differ."""
    names = ("english", "chinese")
    asked, written = names[is_chinese(question)], {names[is_chinese(text)] for _, text in right}
    return f"{asked}_on_{written.pop()}" if written and asked not in written else asked


def score(rows, embeddings):
    settings = Handbook(path=HANDBOOK, embeddings=embeddings)
    index, counts = HandbookIndex(settings), defaultdict(lambda: defaultdict(list))
    for row in rows:
        found = index.search(row["question"])
        if found.keywords_only:
            sys.exit(f"Search by meaning cannot be scored: {found.keywords_only}")
        right = labelled(folder_at(settings.path).passages, row)
        verdicts = judge(found, right)
        for name, verdict in verdicts.items():
            counts[languages(row["question"], right)][name].append(verdict)
        is_miss = verdicts["wrong_unmarked"] or not verdicts["found" if right else "held_back"]
        if is_miss and "QUESTIONS" in os.environ and embeddings == EMBEDDINGS:
            print(row, [(hit.score, hit.source) for hit in found.hits[:3]], file=sys.stderr)
    return {
        group: {name: f"{sum(verdicts)}/{len(verdicts)}" for name, verdicts in sorted(figures.items())}
        for group, figures in counts.items()
    }


def measure(folder):
    rows = [json.loads(line) for line in QUESTIONS.read_text("utf-8").splitlines() if line.strip()]
    scores = {"with_embeddings": score(rows, EMBEDDINGS), "without": score(rows, "off")}
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return scores | {"peak_mb": round(peak / 1e6)}
