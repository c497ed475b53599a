from bot.playground.sample import COLLEAGUE, EMPLOYEE
from bot.testing.model import use

RESOURCES = [
    {"id": "fuji", "name": "Fuji", "capacity": 6, "features": ["screen"], "site": "Berlin"},
    {"id": "etna", "name": "Etna", "capacity": 8, "site": "Berlin"},
    {"id": "denali", "name": "Denali", "capacity": 10, "features": ["screen", "whiteboard"], "site": "Berlin"},
    {"id": "hall", "name": "Hall", "capacity": 40, "features": ["screen"], "site": "Berlin"},
    {"id": "desk-1", "name": "Desk 1", "kind": "desk", "site": "Berlin"},
    {"id": "beamer", "name": "Beamer", "kind": "equipment", "features": ["projector"]},
]
LISBON = {"id": "pico", "name": "Pico", "capacity": 8, "features": ["screen"], "site": "Lisbon"}
FOR_EIGHT = "book a room for 8 with a screen tomorrow 2-3pm"


def test_the_smallest_free_room_that_fits_is_picked_and_the_card_says_why(office):
    office.open(resources=RESOURCES)
    card = office.ask(EMPLOYEE, FOR_EIGHT)
    assert "Denali is the smallest free one that fits: 8 people and screen" in card.words
    office.confirm(card)
    step = use(
        "book_best_fit",
        attendees=8,
        features=["Screen"],
        start="2030-01-08T14:00",
        end="2030-01-08T15:00",
        title="Sync",
    )
    office.confirm(office.ask(COLLEAGUE, "somewhere for us all, with a TV", step))
    assert [booking.resource_id for booking in office.bookings()] == ["denali", "hall"]
    [refusal] = office.say(EMPLOYEE, FOR_EIGHT)
    assert "Nothing suitable is free" in refusal.words
    assert len(refusal.action_ids) == 3


def test_the_pick_that_was_shown_is_never_swapped_for_another(office, rooms):
    office.open(resources=RESOURCES)
    card = office.ask(EMPLOYEE, FOR_EIGHT)
    rooms.book(COLLEAGUE, "denali")
    office.confirm(card)
    assert [booking.user_id for booking in office.bookings()] == [COLLEAGUE]


def test_the_pick_passes_over_what_the_rules_refuse(office):
    office.open(resources=[one | {"who": "leads"} if one["id"] == "denali" else one for one in RESOURCES])
    assert "Hall is the smallest" in office.ask(EMPLOYEE, FOR_EIGHT).words
    office.open(booking={"hours": "9:00-12:00"})
    assert "opening hours of Hall" in office.say(COLLEAGUE, FOR_EIGHT).words
    assert "matches that" in office.say(COLLEAGUE, "book a room for 90 people tomorrow 9-10am").words


def test_the_site_is_asked_once_remembered_and_can_be_changed(office):
    office.open(resources=[*RESOURCES, LISBON])
    [question] = office.say(EMPLOYEE, FOR_EIGHT)
    assert "Which site" in question.words
    [card] = office.press(EMPLOYEE, question, "Lisbon").having("decision.approve")
    assert "Pico is the smallest free one that fits: 8 people, screen" in card.words
    office.restart()
    assert "Pico" in office.ask(EMPLOYEE, "book a room for 4 people tomorrow 9-10am").words
    assert "Denali" in office.ask(EMPLOYEE, f"{FOR_EIGHT} in Berlin").words
    assert "no site called Paris" in office.command(EMPLOYEE, "site Paris").words
    assert "Your site is Lisbon" in office.command(EMPLOYEE, "site").words
    office.command(EMPLOYEE, "site berlin")
    assert "Fuji" in office.ask(EMPLOYEE, "book a room for 4 people tomorrow 11-12").words


def test_a_need_with_no_time_is_asked_for_one(office):
    office.open(resources=RESOURCES)
    [question] = office.say(EMPLOYEE, "A room for 8 with a screen")
    [card] = office.press(EMPLOYEE, question, question.action_ids[0])
    assert "Denali is the smallest" in card.words


def test_the_best_fit_for_a_series_is_free_on_every_date(office, rooms):
    rooms.book(COLLEAGUE, "etna", days=8)
    times = {"start": "2030-01-08T14:00", "end": "2030-01-08T15:00", "repeat": "FREQ=WEEKLY;COUNT=3"}
    office.confirm(office.ask(EMPLOYEE, "see to it", use("book_best_fit", title="Sync", attendees=3, **times)))
    assert [one.resource_id for one in office.bookings() if one.user_id == EMPLOYEE] == ["fuji"] * 3
