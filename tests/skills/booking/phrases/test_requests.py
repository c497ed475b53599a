from dataclasses import replace
from datetime import UTC, datetime

from bot.playground.sample import EMPLOYEE
from bot.sdk import Notice
from bot.skills.booking.phrases.requests import understand

BOOKED = {
    "book the Boardroom tomorrow 2-3pm": "boardroom 08T14:00 08T15:00 Meeting",
    "Can you reserve Fuji on Friday at 10 for the design review?": "fuji 11T10:00 11T11:00 Design review",
    "book Fuji tomorrow at 2pm for an hour": "fuji 08T14:00 08T15:00 Meeting",
    "book fuji for a Q3 planning tomorrow at 2pm for 30 minutes, thanks!": "fuji 08T14:00 08T14:30 Q3 planning",
    "Hi, please book me the Fuji room tomorrow at 2pm for 5 people": "fuji 08T14:00 08T15:00 Meeting 5",
    "book Fuji for 4 tomorrow at 2pm": "fuji 08T14:00 08T15:00 Meeting 4",
    "ok, kindly book Fuji tomorrow 2-3pm for me": "fuji 08T14:00 08T15:00 Meeting",
    'book Etna tomorrow at 2pm called "Fuji, every day?"': "etna 08T14:00 08T15:00 Fuji, every day?",
    "I’d like to book tomorrow 2-3pm in Etna": "etna 08T14:00 08T15:00 Meeting",
    "book Fuji East tomorrow 11pm to 1am": "east 08T23:00 09T01:00 Meeting",
    "book room 101 tomorrow at 9am for our 1:1": "101 08T09:00 08T10:00 1:1",
    "幫我預約明天下午兩點到三點的 Fuji": "fuji 08T14:00 08T15:00 Meeting",
    "预订明天下午2点到3点的Fuji": "fuji 08T14:00 08T15:00 Meeting",
    "预订 Fuji 今晚6点": "fuji 07T18:00 07T19:00 Meeting",
    "明天上午10点帮我订富士山会议室，6个人，谢谢": "fuji 08T10:00 08T11:00 Meeting 6",
    "可以幫我訂明天下午3點的Etna嗎？": "etna 08T15:00 08T16:00 Meeting",
    "請預約Fuji明天下午3點，主題「設計評審」": "fuji 08T15:00 08T16:00 設計評審",
}
LOOKED_UP = {
    "what is free tomorrow at 2": "search_resources 08T14:00 08T15:00",
    "what's free?": "search_resources 07T09:00 07T10:00",
    "are there any meeting rooms free from 10:00 am until 10:30 am": "search_resources room 07T10:00 07T10:30",
    "is Fuji free Friday afternoon": "get_availability fuji 11T12:00 11T18:00",
    "when is Fuji free?": "get_availability fuji 07T09:00 08T00:00",
    "my bookings": "list_bookings",
    "show my bookings tomorrow": "list_bookings 08T00:00 09T00:00",
    "明天下午两点有哪些会议室有空？": "search_resources room 08T14:00 08T15:00",
    "明天下午有空的會議室嗎": "search_resources room 08T12:00 08T18:00",
    "Fuji 明天下午有空嗎？": "get_availability fuji 08T12:00 08T18:00",
    "我的預約": "list_bookings",
}
ASKED_BACK = [
    "book a room",
    "book Fuji",
    "book Fuji tomorrow for 2 hours",
    "reserve a meeting room tomorrow at 2pm",
    "cancel my booking",
    "帮我订一间会议室",
    "取消我的預約",
    "取消明天的Fuji",
]
LEFT_TO_THE_MODEL = [
    "don't book Fuji tomorrow at 2pm",
    "did I book Fuji tomorrow at 2pm?",
    "can I book Fuji tomorrow at 2pm?",
    "how do I book a room",
    "book Fuji tomorrow at 2pm and Etna at 3pm",
    "book Fuji or Etna tomorrow at 2pm",
    "book Fuji tomorrow at 2pm if it is free",
    "book Fuji tomorrow at 2pm\nfor the review",
    "book Fuji tomorrow at 2pm PST",
    "book Fuji yesterday at 2pm",
    "book Fuji for 3 tomorrow",
    "book Fujiyama tomorrow at 2pm",
    "book a flight tomorrow at 2pm",
    "book a table for 4 tomorrow at 7pm",
    "book a hotel room tomorrow",
    "cancel my reservation",
    "cancel my bookings",
    "is Fuji free tomorrow for the review",
    *(
        f"book Fuji tomorrow at 2pm for {rest}"
        for rest in [
            "Bob",
            "my boss",
            "the whole day",
            "the next three weeks",
            "the weekly sync",
            "a two hour meeting",
            "a 30 minute call",
            "the Friday review",
            "the EST call",
            "the review and cancel my call",
            "the review not the demo",
        ]
    ),
    "不要预订明天下午2点的Fuji",
    "可以预订明天下午2点的Fuji吗",
    "我预订了明天下午2点的Fuji",
    "帮我订明天的机票",
    "不要取消我的预约",
]


def readings(office, rooms, messages):
    extra = [{"id": "east", "name": "Fuji East"}, {"id": "101"}, {"id": "fuji", "name": "Fuji", "aliases": ["富士山"]}]
    office.open(resources=[*office.config["resources"][1:], *extra])
    return rooms.with_context(lambda context: {message: understand(context, message) for message in messages})


def brief(call):
    values = getattr(call, "arguments", {})
    return " ".join(value[8:16] if name in ("start", "end") else str(value) for name, value in values.items())


def test_ordinary_requests_to_book_are_read_in_full(office, rooms):
    calls = readings(office, rooms, BOOKED)
    assert {message: brief(call) for message, call in calls.items()} == BOOKED
    assert {call.tool for call in calls.values()} == {"create_booking"}


def test_ordinary_questions_become_look_ups(office, rooms):
    calls = readings(office, rooms, LOOKED_UP)
    assert {message: call and f"{call.tool} {brief(call)}".strip() for message, call in calls.items()} == LOOKED_UP


def test_what_lacks_something_is_asked_about(office, rooms):
    assert [
        text for text, answer in readings(office, rooms, ASKED_BACK).items() if not isinstance(answer, Notice)
    ] == []


def test_what_is_not_fully_understood_is_left_to_the_model(office, rooms):
    assert {text: answer for text, answer in readings(office, rooms, LEFT_TO_THE_MODEL).items() if answer} == {}


def test_every_example_works_with_no_model(office, rooms):
    examples = [example.template for example in office.steward.registry.skills["booking"].examples]
    assert all(readings(office, rooms, examples).values())


def test_a_missing_start_and_room_are_chosen_by_clicking(office, rooms):
    [when] = office.without_model().say(EMPLOYEE, "book a room tomorrow for 90 minutes for the retro")
    [which] = office.press(EMPLOYEE, when, "Tue, Jan 8 10:30–12:00")
    assert which.buttons == ["Book Etna", "Book Fuji", "Book Boardroom"]
    office.confirm(office.press(EMPLOYEE, which, "Book Fuji")[0])
    assert rooms.active() == [("fuji", "Tue 10:30-12:00", "confirmed")]
    assert rooms.rows()[0]["title"] == "Retro"


def test_today_is_the_persons_own_day(office, rooms):
    office.clock.now = datetime(2030, 1, 7, 20, tzinfo=UTC)
    office.workspace.add(replace(office.workspace.person(EMPLOYEE), tz="Pacific/Auckland"))
    office.confirm(office.ask(EMPLOYEE, "book Fuji today at 3pm"))
    assert rooms.rows()[0]["start"] == datetime.fromisoformat("2030-01-08T15:00+13:00")
