import shutil

import pytest

from bot.cli.wiring import skill_problems
from bot.playground import sample
from bot.playground.sample import EMPLOYEE, HELP
from bot.skills.handbook.index import HandbookIndex, Hit, SearchResult
from bot.testing.model import use


@pytest.fixture
def office(office, folder):
    shutil.copytree(sample.CONFIG.with_name("handbook"), folder, dirs_exist_ok=True)
    return office.configure(handbook={"path": "handbook", "embeddings": "off"})


def test_the_model_is_given_passages_with_their_sources(office):
    search = use("search_handbook", query="annual leave after 3 years")
    said = office.say(EMPLOYEE, "what does the handbook say about annual leave?", search, "It is 14 days.")
    result = str(office.model.requests[-1]["messages"][-1])
    assert "14 days after 3 years of service" in result
    assert "leave.md" in result
    assert "It is 14 days." in said.words
    assert office.posts(HELP) == []


def test_with_no_model_the_best_passage_is_quoted_with_its_source(office):
    office.without_model()
    for message, words, source in [
        ("How much annual leave do I get after 3 years?", "14 days after 3 years", "leave.md"),
        ("search the handbook for hotels", "$150", "expenses.md"),
        ("What does the handbook say about visitors?", "badge", "office.md"),
        ("查手冊 婚假", "8 天", "台北辦公室.md"),
        ("手册里关于加班是怎么规定的？", "1.5", "台北辦公室.md"),
        ("加班费怎么算", "1.5", "台北辦公室.md"),
    ]:
        said = office.say(EMPLOYEE, message).words
        assert words in said, message
        assert source in said
    assert office.posts(HELP) == []


@pytest.mark.parametrize(("score", "marks"), [(0.6, 1), (0.75, 1), (0.85, 0)])
def test_a_weak_match_is_marked_once_in_plain_words(office, monkeypatch, score, marks):
    found = SearchResult([Hit("leave.md", "Sick days are paid.", score)], {}, None)
    monkeypatch.setattr(HandbookIndex, "search", lambda *_: found)
    office.say(EMPLOYEE, "ponder unpaid leave", use("search_handbook", query="unpaid leave"), "I don't know.")
    assert str(office.model.requests[-1]["messages"][-1]).count("Weak.") == marks
    said = office.without_model().say(EMPLOYEE, "handbook: unpaid leave").words
    assert "Sick days are paid." in said
    assert said.count("⚠") == said.count("It may not answer your question.") == marks


def test_two_parts_of_a_section_that_score_alike_are_both_quoted(office, folder):
    filler = "Everyone joins in. " * 60
    (folder / "hack.md").write_text(f"# Hackathon\n\nLunch is free. {filler}\n\nIt is held in June. {filler}")
    said = office.without_model().say(EMPLOYEE, "handbook: hackathon").words
    assert "Lunch is free." in said
    assert "It is held in June." in said


def test_with_no_model_chat_and_commands_get_help_and_no_hand_off(office):
    office.without_model()
    for message in (
        "how are you?",
        "nice weather",
        "can you order a laptop for me?",
        "cancel my annual leave",
        "你好嗎",
    ):
        assert "only simple requests" in office.say(EMPLOYEE, message).words, message
    assert office.posts(HELP) == []


def test_a_search_that_finds_nothing_says_so_and_offers_a_person(office):
    [answer] = office.without_model().say(EMPLOYEE, "search the handbook for llamas")
    assert answer.words == "I found nothing about that in the handbook.\nAsk a person"
    assert office.posts(HELP) == []


def test_a_quoted_page_cannot_mention_anyone(office, folder):
    (folder / "fire.md").write_text("# Fire drill\n\nTell <!channel> and <@U0LEAD>.")
    [post] = office.without_model().say(EMPLOYEE, "handbook: fire drill")
    assert "&lt;!channel&gt;" in post.words
    assert "<@U0LEAD>" not in post.words + post.text


def test_an_answer_mentions_a_missing_model_and_an_unreadable_file(office, folder):
    (folder / "broken.pdf").write_text("no")
    office.configure(handbook={"embeddings": "./nowhere"}).without_model()
    said = office.say(EMPLOYEE, "handbook: sick leave").words
    for words in ("doctor", "keywords only", "broken.pdf"):
        assert words in said
    file, model = (problem for problem in skill_problems(office.steward) if problem.key[0] == "handbook")
    assert file.warning is True
    assert model.warning is True
    assert "broken.pdf" in file.mend
    assert "nowhere" in model.mend


def test_a_missing_folder_is_no_empty_handbook(office, folder):
    office.without_model()
    shutil.rmtree(folder)
    assert "can't reach the handbook" in office.say(EMPLOYEE, "handbook: sick leave").words
    assert [problem.key for problem in skill_problems(office.steward) if not problem.warning] == [("handbook", "path")]
