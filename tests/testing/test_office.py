from bot.playground.sample import EMPLOYEE
from bot.testing.model import use


def test_changes_to_config_are_merged_and_kept(office):
    office.open(groups={"facilities": {"backup": None}}).open(language="zh-Hans")
    config = office.steward.config
    assert config.language == "zh-Hans"
    assert config.groups["facilities"].backup is None
    assert config.groups["facilities"].channel == "C0FACILITIES"


def test_the_models_steps_are_played_in_order(office):
    answers = office.say(EMPLOYEE, "Which room has the best view?", use("search_resources"), "None has a view.")
    assert answers.words == "None has a view."
    assert "Fuji" in str(office.model.results())


def test_no_worker_runs_while_paused_and_a_restart_finds_the_work(office):
    with office.paused():
        assert office.say(EMPLOYEE, "How was your weekend?", "Quiet.") == []
        office.restart()
    assert office.posts(EMPLOYEE).words == "Quiet."
