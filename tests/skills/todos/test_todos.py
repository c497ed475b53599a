import pytest
from sqlmodel import select

from bot.playground.sample import ADMIN, EMPLOYEE, GENERAL
from bot.testing.model import use
from models.todos import Todo


def stored(office):
    with office.steward.read() as tx:
        return list(tx.session.exec(select(Todo).order_by(Todo.position)))


def add(office, text):
    return office.say(EMPLOYEE, f"todo: {text}").having("run.undo")[0]


def test_a_todo_is_added_at_once_and_can_be_undone(office):
    receipt = add(office, "Send the report by Friday")
    assert [(todo.text, str(todo.due)) for todo in stored(office)] == [("Send the report", "2030-01-11")]
    office.undo(EMPLOYEE, receipt)
    assert stored(office) == []


def test_what_is_due_first_is_listed_first(office):
    for text in ("Tidy up", "File taxes by Friday", "Call the bank tomorrow"):
        add(office, text)
    office.advance(days=2)
    words = office.say(EMPLOYEE, "my todos").words
    assert words.index("Call the bank (overdue") < words.index("File taxes (due") < words.index("Tidy up")


def test_done_counts_once_and_can_be_undone(office):
    add(office, "Tidy up")
    [listed], [again] = office.say(EMPLOYEE, "my todos"), office.say(EMPLOYEE, "my todos")
    [receipt] = office.press(EMPLOYEE, listed, "Done").having("run.undo")
    assert "done already" in office.press(EMPLOYEE, again, "Done").words
    assert "Tidy up" not in office.home(EMPLOYEE).words
    office.undo(EMPLOYEE, receipt)
    assert "Tidy up" in office.home(EMPLOYEE).words


def test_an_undo_never_loses_a_later_change(office):
    added = add(office, "Tidy up")
    [renamed] = office.say(EMPLOYEE, "rename todo tidy up to Clear the desk").having("run.undo")
    assert "changed since" in office.undo(EMPLOYEE, added).words
    assert stored(office)[0].text == "Clear the desk"
    office.undo(EMPLOYEE, renamed)
    assert stored(office)[0].text == "Tidy up"


def test_deleting_asks_even_in_auto_mode_and_silence_is_no(office):
    office.open(autonomy={"allow_auto_mode": True})
    office.command(EMPLOYEE, "mode auto")
    add(office, "Tidy up")
    office.ask(EMPLOYEE, "delete tidy up from my todo list")
    office.advance(days=1)
    assert len(stored(office)) == 1
    office.confirm(office.ask(EMPLOYEE, "delete tidy up from my todo list"))
    assert stored(office) == []
    assert not any("Deleted" in post.words for post in office.posts(EMPLOYEE).having("run.undo"))


def test_a_todo_that_was_reworded_after_the_card_is_not_deleted(office):
    add(office, "Tidy up")
    card = office.ask(EMPLOYEE, "delete todo tidy up")
    office.say(EMPLOYEE, "rename todo tidy up to Renew the lease")
    office.confirm(card)
    assert [todo.text for todo in stored(office)] == ["Renew the lease"]


@pytest.mark.parametrize("tool", ["complete_todo", "delete_todo", "change_todo"])
def test_not_even_an_admin_reaches_anothers_todo(office, tool):
    add(office, "See the dentist")
    office.say(ADMIN, "deal with that", use(tool, todo_id=stored(office)[0].id, reason="Asked."), "I cannot.")
    assert "not on your list" in str(office.model.results())
    office.say(ADMIN, "my todos")
    office.command(ADMIN, f"audit {office.runs()[0].id}")
    assert len(office.runs()) == 1
    assert "dentist" not in office.posts(ADMIN).words + office.ephemerals(ADMIN).words + office.home(ADMIN).words


def test_a_channel_never_sees_the_list_or_a_choice_from_it(office):
    add(office, "Call the dentist")
    add(office, "Call the bank")
    office.say(EMPLOYEE, "@Steward my todos", channel=GENERAL)
    office.say(EMPLOYEE, "@Steward mark call as done", channel=GENERAL)
    assert "dentist" not in office.posts(GENERAL).words
    assert "Which to-do" in office.posts(EMPLOYEE)[-1].words
    assert not any(todo.done_at for todo in stored(office))


def test_a_long_list_is_shown_in_pages(office):
    with office.steward.write() as tx:
        tx.session.add_all(Todo(user_id=EMPLOYEE, text=f"Chore {n}.", position=n) for n in range(1, 23))
    [first] = office.say(EMPLOYEE, "my todos")
    assert "Chore 21." not in first.words
    assert "Chore 22." in office.press(EMPLOYEE, first, "Show more").words


def test_app_home_adds_one_by_a_form(office):
    office.press(EMPLOYEE, office.home(EMPLOYEE), "Add a to-do")
    assert office.submit(office.form(EMPLOYEE), text="Tidy up") == {}
    assert [todo.text for todo in stored(office)] == ["Tidy up"]


def test_the_change_button_opens_a_filled_in_form_where_no_day_means_none(office):
    office.say(EMPLOYEE, "to-do: send the report by Friday")
    [listed] = office.say(EMPLOYEE, "my to-dos")
    office.press(EMPLOYEE, listed, "Change")
    assert office.submit(office.form(EMPLOYEE), text="send the figures") == {}
    assert "send the figures (due Fri, Jan 11)" in office.home(EMPLOYEE).words

    office.press(EMPLOYEE, listed, "Change")
    assert office.submit(office.form(EMPLOYEE), due=None) == {}
    assert "send the figures" in (home := office.home(EMPLOYEE).words)
    assert "Jan 11" not in home


def test_the_delete_button_asks_first(office):
    office.say(EMPLOYEE, "to-do: send the report")
    [card] = office.press(EMPLOYEE, office.home(EMPLOYEE), "Delete")
    office.confirm(card)
    assert "empty" in office.say(EMPLOYEE, "my to-dos").words
