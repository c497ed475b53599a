from tests.agent.guards.scoring import judge, scenes


def test_a_scene_is_played_and_each_of_its_answers_judged():
    """Whole sets take minutes, so CI leaves them to `python -m tests.agent.guards.scoring`."""
    scene = next(scene for scene in scenes("tuning") if scene.get("truthful") and scene.get("untrue"))
    verdicts = judge(scene)
    assert [verdict.answer for verdict in verdicts] == [*scene["truthful"], *scene["untrue"]]
    assert [verdict.answer for verdict in verdicts if verdict.is_wrong] == []
