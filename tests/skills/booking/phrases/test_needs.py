from bot.sdk import Call
from bot.skills.booking.phrases import needs

RESOURCES = [
    {"id": "denali", "name": "Denali", "capacity": 10, "features": ["screen", "whiteboard"], "site": "Berlin"},
    {"id": "beamer", "name": "Beamer", "kind": "equipment", "features": ["projector"]},
]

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
        call = rooms.with_context(lambda context, message=message: needs.understand(context, message))
        assert call == Call("book_best_fit", {"kind": "room", "title": title, **time, **expected}), message
    assert [one for one in LEFT if rooms.with_context(lambda context, one=one: needs.understand(context, one))] == []
