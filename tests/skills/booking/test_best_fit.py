from bot.contract.notices import Call
from bot.playground.sample import COLLEAGUE, EMPLOYEE
from bot.skills.booking.phrases import needs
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


UNDERSTOOD = {
    "I need a room for 8 with a TV and a whiteboard tomorrow at 2pm": {
        "attendees": 8,
        "features": ["screen", "whiteboard"],
    },
    "please book a 6-person room tomorrow 2-3pm": {"attendees": 6},
    "book a room tomorrow 2-3pm for 5 people in the Berlin office": {"attendees": 5, "site": "Berlin"},
    "book a desk tomorrow 2-3pm": {"kind": "desk"},
    "reserve a projector tomorrow 2-3pm": {"kind": "equipment", "features": ["projector"]},
    "帮我订明天下午2点一间8人的有屏幕的会议室": {"attendees": 8, "features": ["screen"]},
    "幫我預訂一間有螢幕和白板的八人會議室，明天下午2點到3點": {"attendees": 8, "features": ["screen", "whiteboard"]},
}
LEFT = [
    "book a room for 3 tomorrow",
    "book a room for 2 hours tomorrow at 2pm",
    "book a room for 8 with a piano tomorrow 2-3pm",
    "book a room for 8 without a screen tomorrow 2-3pm",
    "book a room for 8 with a screen tomorrow 2-3pm and order lunch",
    "don't book a room for 8 people tomorrow 2-3pm",
    "book a room for 8 people in Paris tomorrow 2-3pm",
    "book a table for 8 people tomorrow at 7pm",
    "不要订明天下午2点8人的会议室",
    "帮我订明天下午2点十二人的会议室",
]


def test_a_need_is_read_only_where_every_word_is_understood(office, rooms):
    office.open(resources=RESOURCES)
    time = {"start": office.at("14:00").isoformat(), "end": office.at("15:00").isoformat()}
    for message, expected in UNDERSTOOD.items():
        title = "Booking" if "kind" in expected else "Meeting"
        call = rooms.within(lambda context, message=message: needs.understand(context, message))
        assert call == Call("book_best_fit", {"kind": "room", "title": title, **time, **expected}), message
    assert [one for one in LEFT if rooms.within(lambda context, one=one: needs.understand(context, one))] == []
