from bot.playground.sample import ADMIN, COLLEAGUE, EMPLOYEE, GENERAL
from bot.testing.model import use


def refusal_of(office, user, step):
    office.say(user, "see to it", step, "That is taken.")
    return str(office.model.results()[-1])


def test_a_move_is_offered_times_that_overlap_its_own_but_not_its_own(office, rooms):
    rooms.book(start="13:00", hours=2)
    rooms.book(COLLEAGUE, start="15:30", hours=3)
    mine = office.bookings()[0]
    told = refusal_of(office, EMPLOYEE, use("move_booking", booking_id=mine.id, start="2030-01-08T14:00"))
    assert "2030-01-08T13:30" in told
    rooms.book(COLLEAGUE, start="15:00", hours=0.5)
    told = refusal_of(office, EMPLOYEE, use("move_booking", booking_id=mine.id, start="2030-01-08T13:45"))
    assert "2030-01-08T12:30" in told
    assert "2030-01-08T13:00" not in told


def test_alternatives_go_by_the_owners_quota_and_not_the_managers(office, rooms):
    office.open(booking={"quota": 1})
    rooms.book(ADMIN)
    told = refusal_of(office, ADMIN, rooms.step(owner=EMPLOYEE))
    assert "2030-01-08T15:00" in told
    assert "etna" in told


def test_the_models_answer_to_a_clash_has_the_alternatives_and_is_no_card(office, rooms):
    rooms.book(COLLEAGUE)
    [answer] = office.say(EMPLOYEE, "see to it", rooms.step(), "That is taken.")
    assert "That is taken." in answer.words
    assert office.cards() == []
    assert "number 1 in line" in office.press(EMPLOYEE, answer, "Join the waitlist").words
    office.confirm(office.press(EMPLOYEE, answer, "Etna, same time")[0])
    assert [one.resource_id for one in office.bookings()] == ["etna", "fuji"]


def test_a_model_that_says_nothing_of_a_clash_leaves_the_refusal_to_speak(office, rooms):
    rooms.book(COLLEAGUE)
    [answer] = office.say(EMPLOYEE, "see to it", rooms.step(), " ")
    assert "Fuji is taken" in answer.words
    assert "Join the waitlist" in answer.words


def test_the_alternatives_are_dropped_once_the_model_has_taken_another(office, rooms):
    rooms.book(COLLEAGUE)
    posts = office.say(EMPLOYEE, "see to it", rooms.step(), rooms.step("etna"), "Have a look.")
    assert "is taken" not in posts.words


def test_the_alternatives_for_a_private_booking_stay_out_of_the_channel(office, rooms):
    rooms.book(COLLEAGUE)
    step = rooms.step(title="Interview", private=True)
    office.say(EMPLOYEE, "@Steward see to it", step, "That is taken.", channel=GENERAL)
    assert "Interview" not in str([post.blocks for post in office.posts(GENERAL)])
    assert "is taken" in office.posts(EMPLOYEE).words


def test_another_time_for_any_room_keeps_the_booking_private(office, rooms):
    office.open(resources=[{"id": "fuji", "name": "Fuji"}])
    rooms.book(COLLEAGUE)
    step = use("book_best_fit", start="2030-01-08T14:00", end="2030-01-08T15:00", title="Interview", private=True)
    [answer] = office.say(EMPLOYEE, "see to it", step, "Nothing is free.")
    office.confirm(office.press(EMPLOYEE, answer, answer.action_ids[0])[0])
    assert [one.private for one in office.bookings() if one.user_id == EMPLOYEE] == [True]
