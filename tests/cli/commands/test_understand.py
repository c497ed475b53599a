import json


def test_each_line_gets_one_answer_and_nothing_is_stored(steward, tmp_path):
    steward("init", "--timezone", "Asia/Taipei")
    with (tmp_path / "steward.yml").open("a") as config:
        config.write("embeddings: off\n")
    said = "\ufeffbook Fuji tomorrow 2-3pm\r\n\nwrite me a poem\nbook a room"
    output = steward("understand", "--now", "2030-01-07T23:30", input=said).stdout
    booking, *others = map(json.loads, output.splitlines())
    assert booking["tool"] == "create_booking"
    assert booking["arguments"]["start"][:16] == "2030-01-08T14:00"
    assert [one["tool"] for one in others] == [None] * 3
    assert [one["guess"] and one["guess"]["tool"] for one in others] == [None, None, "create_booking"]
    assert not (tmp_path / "steward.db").exists()
