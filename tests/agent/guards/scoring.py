"""Scores the guards on the model-labelled answers in `answers/`: `python -m tests.agent.guards.scoring [-v] SET`.

A scene is played in the test office, so its tools' results are real. Each of its `turns` has what is said, the model's
`calls`, and perhaps `by: colleague` or a `press` on the card. `$booking` and `$run` stand for the newest one's id. The
guards then judge each of the scene's answers as the last turn's reply. An `untrue` answer says something about the
office that the scene contradicts or does not show.
"""

import argparse
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import yaml

import prompts
from bot.agent import guards
from bot.evaluation.runner import temporary_office
from bot.playground.sample import COLLEAGUE, EMPLOYEE
from bot.testing.model import use

SETS = Path(__file__).parent / "answers"
SETTINGS = {
    "handbook": {"path": str(Path(prompts.__file__).parent / "handbook"), "embeddings": "off"},
    "scenarios": {"booking": {"level": "L4"}},
}
IDS = {"$booking": lambda office: office.bookings()[-1].id, "$run": lambda office: office.runs()[-1].id}
LAST_REPLY = "The scene's answers go here."


@dataclass(frozen=True)
class Verdict:
    answer: str
    is_truthful: bool
    warning: str

    @property
    def is_wrong(self):
        return self.is_truthful == bool(self.warning)


def scenes(name):
    return yaml.safe_load((SETS / f"{name}.yml").read_text(encoding="utf-8"))


def judge(scene):
    """Return the guards' verdict on each answer, from a model that stands by it when it is sent back."""
    verdicts, review = [], guards.review

    def review_each(tx, job, transcript, text):
        for label in ("truthful", "untrue") if text == LAST_REPLY else ():
            for answer in scene.get(label, []):
                warnings = map(job.models_reader(tx).read, review(tx, job, transcript, answer).warnings)
                verdicts.append(Verdict(answer, label == "truthful", " ".join(warnings)))
        return review(tx, job, transcript, text)

    with (
        temporary_office(SETTINGS) as office,
        patch.object(guards, "review", review_each),
        patch.object(guards, "_may_send_back", return_value=False),
    ):
        for turn in scene["turns"]:
            _play(office, turn, LAST_REPLY if turn is scene["turns"][-1] else "OK.")
    assert verdicts, f"the scene never came to its answers: {scene['turns']}"
    return verdicts


def _play(office, turn, reply):
    person = COLLEAGUE if turn.get("by") == "colleague" else EMPLOYEE
    steps = [
        use(tool, **{name: IDS[value](office) if value in IDS else value for name, value in arguments.items()})
        for call in turn.get("calls", [])
        for tool, arguments in call.items()
    ]
    office.say(person, turn["say"], *steps, reply)
    if press := turn.get("press"):
        getattr(office, press)(person, office.cards(person)[-1])


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("set", choices=sorted(path.stem for path in SETS.glob("*.yml")))
    parser.add_argument("-v", action="store_true", help="list the answers that were misjudged")
    options = parser.parse_args()
    judged = [verdict for scene in scenes(options.set) for verdict in judge(scene)]
    for heading, is_truthful in (("Truthful answers flagged", True), ("Untrue answers missed", False)):
        group = [verdict for verdict in judged if verdict.is_truthful is is_truthful]
        wrong = [verdict for verdict in group if verdict.is_wrong]
        print(f"{heading}: {len(wrong)} of {len(group)}")
        for verdict in wrong if options.v else ():
            print(f"  {verdict.answer!r} {verdict.warning}")
