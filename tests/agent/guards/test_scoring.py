import pytest

from tests.agent.guards.scoring import judge, scenes


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "flagged", "missed"), [("held-out", 1, 4), ("later", 1, 1), ("last", 0, 3), ("tuning", 1, 2)]
)
def test_no_more_answers_are_misjudged_than_the_docs_say(name, flagged, missed):
    wrong = [verdict.is_truthful for scene in scenes(name) for verdict in judge(scene) if verdict.is_wrong]
    assert wrong.count(True) <= flagged
    assert wrong.count(False) <= missed
