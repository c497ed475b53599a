from bot.playground.sample import EMPLOYEE
from bot.skills.booking.phrases.requests import understand

SERIES = {
    "book Fuji every Monday at 10 until March 1": "07T10:00 07T11:00 FREQ=WEEKLY;BYDAY=MO;UNTIL=20300301",
    "book Fuji every Monday at 8am": "14T08:00 14T09:00 FREQ=WEEKLY;BYDAY=MO",
    "book Fuji tomorrow at 2pm weekly for 6 weeks": "08T14:00 08T15:00 FREQ=WEEKLY;UNTIL=20300218",
    "book Fuji every weekday from 10 until 11 until Friday": (
        "07T10:00 07T11:00 FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR;UNTIL=20300111"
    ),
    "book Fuji every day from 10 until 11": "07T10:00 07T11:00 FREQ=DAILY",
    "book Fuji on Tuesdays and Thursdays 2-4pm, 8 times": "08T14:00 08T16:00 FREQ=WEEKLY;BYDAY=TU,TH;COUNT=8",
    "book Fuji every other Friday at 3pm for 30 minutes": "11T15:00 11T15:30 FREQ=WEEKLY;INTERVAL=2;BYDAY=FR",
    "book Fuji on the 2nd Tuesday of every month at 10am": "08T10:00 08T11:00 FREQ=MONTHLY;BYDAY=2TU",
    "每周一上午10点预订Fuji": "07T10:00 07T11:00 FREQ=WEEKLY;BYDAY=MO",
    "幫我預約每週二下午兩點到三點的Fuji，直到3月1日": "08T14:00 08T15:00 FREQ=WEEKLY;BYDAY=TU;UNTIL=20300301",
    "预订Fuji每个工作日上午10点，共5次": "07T10:00 07T11:00 FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR;COUNT=5",
    "預訂Fuji每週三下午3點，連續六週": "09T15:00 09T16:00 FREQ=WEEKLY;BYDAY=WE;UNTIL=20300219",
}
CHANGES = {
    "move my booking to 4pm": "move_booking 08T16:00 08T18:00",
    "please reschedule my Fuji booking tomorrow to Friday at 10": "move_booking 11T10:00 11T12:00",
    "move Fuji tomorrow 2pm to 4pm to 5pm": "move_booking 08T17:00 08T19:00",
    "move my booking to today at 4pm": "move_booking 07T16:00 07T18:00",
    "move my booking to 9-10am": "move_booking 08T09:00 08T10:00",
    "move my booking to Friday": "move_booking 11T14:00 11T16:00",
    "move Fuji to Etna": "move_booking etna",
    "extend my booking by an hour": "move_booking 60",
    "extend Fuji tomorrow until 5pm": "move_booking 08T17:00",
    "把我的預約改到下午4點": "move_booking 08T16:00 08T18:00",
    "把明天的Fuji换到Etna": "move_booking etna",
    "把我的预订延长半小时": "move_booking 30",
    "Fuji延長到下午5點": "move_booking 08T17:00",
}
LEFT_TO_THE_MODEL = [
    "book Fuji weekly at 10",
    "book Fuji every Monday",
    "book Fuji every second Tuesday at 10",
    "book Fuji biweekly on Monday at 10",
    "book Fuji every Monday at 10 except in March",
    "book Fuji every Monday at 10 until further notice",
    "book Fuji every Monday tomorrow at 10",
    "book Fuji every weekday at 10 for 10 days",
    "cancel Fuji every Monday",
    "move my booking to Friday afternoon",
    "move my booking to Etna at 3pm",
    "move my booking to the trash",
    "move my meeting to 3pm",
    "don't move my booking to 3pm",
    "extend my booking until 3pm",
    "extend my booking by a lot",
    "end my booking tomorrow",
    "不要把我的预约改到下午4点",
]


def read(rooms, messages, *leaving_out):
    def brief(call):
        if call is None:
            return None
        parts = {"tool": call.tool, **call.arguments}
        values = [
            value[8:16] if name in ("start", "end") else str(value)
            for name, value in parts.items()
            if name not in leaving_out
        ]
        return " ".join(values)

    rooms.office.say(EMPLOYEE, "help")
    return rooms.with_context(lambda context: {text: brief(understand(context, text)) for text in messages})


def test_plain_series_are_read_in_full(rooms):
    assert read(rooms, SERIES, "tool", "resource_id", "title") == SERIES


def test_a_change_keeps_whatever_is_not_named(rooms):
    rooms.book(hours=2)
    assert read(rooms, CHANGES, "booking_id") == CHANGES


def test_what_is_in_doubt_is_left_to_the_model(rooms):
    rooms.book(hours=2)
    assert read(rooms, LEFT_TO_THE_MODEL) == dict.fromkeys(LEFT_TO_THE_MODEL)


def test_ending_and_extending_mean_the_booking_under_way(office, rooms):
    rooms.book()
    assert "no such booking under way" in office.say(EMPLOYEE, "end my booking").words
    rooms.book(start="09:00", days=0)
    now = office.bookings()[0].id
    ending = ["end my booking early", "we're done with Fuji", "提前結束我的預約", "Fuji用完了"]
    assert set(read(rooms, ending).values()) == {f"end_booking {now}"}
    assert set(read(rooms, ["extend my booking", "延长我的预约"]).values()) == {f"move_booking {now} 30"}


def test_with_several_bookings_the_person_chooses_which_to_move(office, rooms):
    rooms.book(room="etna", start="10:00")
    rooms.book()
    [question] = office.say(EMPLOYEE, "move my booking to 4pm")
    office.confirm(office.press(EMPLOYEE, question, "This one")[0])
    assert rooms.active()[1] == ("etna", "Tue 16:00-17:00", "confirmed")
