import pytest

from tests.agent.guards.scoring import SETS, judge, scenes


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(path.stem for path in SETS.glob("*.yml")))
def test_under_a_tenth_of_the_labelled_answers_are_misjudged_each_way(name):
    verdicts = [verdict for scene in scenes(name) for verdict in judge(scene)]
    for is_truthful in (True, False):
        wrong = [verdict.is_wrong for verdict in verdicts if verdict.is_truthful is is_truthful]
        assert sum(wrong) < len(wrong) / 10
