from tests.bench.cycle import work_done


def test_an_approval_cycle_keeps_to_its_budget_of_sql(tmp_path):
    work = work_done(tmp_path / "office")
    assert work["statements"] <= 82
    assert work["commits"] <= 7
