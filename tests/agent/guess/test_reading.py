"""What loosely worded messages are taken for, by their words alone. None of them is among the skills' examples."""

from dataclasses import replace

import pytest

from bot.agent.guess import reading
from bot.agent.router import fall_back
from bot.config.terms import DEFAULT_EMBEDDINGS
from bot.playground.sample import EMPLOYEE
from bot.runtime import people
from bot.sdk import Intent, Notice, Skill
from bot.skills import built_in_skills
from bot.workflow.context import TransactionContext

TUESDAY = "2030-01-08T"
REQUESTS = {
    "hoping we can grab fugi tomorrow 2-3pm for the retro": (
        "create_booking",
        {"resource_id": "fuji", "title": "retro"},
    ),
    "need a room with a tv for 4 of us tomorrow at 2": ("book_best_fit", {"attendees": 4, "features": ["screen"]}),
    "明天早上十點想用Etna，三個人，部門週會": ("create_booking", {"start": f"{TUESDAY}10:00", "attendees": 3}),
    "is anybody using the Boardroom tomorrow": ("get_availability", {"resource_id": "boardroom"}),
    "I need to chase the auditors by Thursday, stick that on my list": (
        "add_todo",
        {"text": "chase the auditors", "due": "2030-01-10"},
    ),
    "幫我記一下週三前要回覆廠商": ("add_todo", {"text": "回覆廠商", "due": "2030-01-09"}),
    "ping me tomorrow morning about the Q3 numbers": (
        "set_reminder",
        {"text": "the Q3 numbers", "at": f"{TUESDAY}09:00"},
    ),
    "keep in mind that I like a window seat": ("remember", {"text": "I like a window seat"}),
    "SO-1042 arrived broken, give them 25.50 back": ("refund_order", {"order_id": "SO-1042", "amount": "25.50"}),
    "客人说SO-1042少发了一件，退他30元": ("refund_order", {"order_id": "SO-1042", "amount": "30"}),
    "can you work out 18 percent of $250 for me": ("calculate", {"expression": "18% of 250"}),
    "480 chairs divided by 12 rows?": ("calculate", {"expression": "480 ÷ 12"}),
    "do you know the time over in Tokyo at the moment": ("get_time", {"zone": "Asia/Tokyo"}),
    "do you know what time it is in Narnia": ("get_time", {"city": "Narnia"}),
    "will I need a coat in Oslo tomorrow": ("get_weather", {"place": "Oslo", "day": "2030-01-08"}),
}
OTHERS = [
    "Fuji was really noisy today",
    "book a table for 6 at the Thai restaurant",
    "please don't book Fuji tomorrow at 2 after all that",
    "do not refund SO-1042 yet",
    "don't remind me at 3 to call Sam",
    "don't remember that I like tea",
    "remind me what the capital of Peru is",
    "先别订明天的会议室",
    "could we have Fuji tomorrow at 2 " * 30,
]


@pytest.fixture
def guess(office):
    office.open_shop(weather=office.weather.settings)

    def guess(text):
        with office.steward.read() as tx:
            return fall_back(TransactionContext(tx, people.actor(tx, EMPLOYEE)), text)

    return guess


def check_requests(guess):
    for text, (tool, arguments) in REQUESTS.items():
        found = guess(text)
        assert found, text
        assert found.tool == tool, text
        for name, value in arguments.items():
            assert str(found.arguments.get(name)).startswith(str(value)), (text, found)
    assert {text: guess(text) for text in OTHERS} == dict.fromkeys(OTHERS)


def test_requests_are_taken_and_other_messages_left_alone(guess):
    check_requests(guess)


@pytest.mark.slow
def test_with_embeddings_too(office, guess):
    assert reading.training(office.open(embeddings=DEFAULT_EMBEDDINGS).steward).start().result()
    check_requests(guess)


def test_no_sum_is_guessed_that_would_be_wrong(guess):
    assert guess("refund half of SO-1042 to the customer").question
    assert guess("the customer on SO-1042 wants a refund, it comes to 19 or so").question
    assert guess("give SO-1042 some store credit for the trouble").question
    assert guess("what do you get if you add 3 apples to 4 and then take 2").question


def test_a_refund_whose_amount_is_in_doubt_is_asked_about(guess):
    doubtful = [
        "please refund twenty dollars to the customer on SO-1042",
        "客人说SO-1042有问题，退他三十元",
        "they paid $129 for SO-1042, give them 20 back",
        "customer sent back part of SO-1042, refund 2 flasks",
        "refund 1.5k on SO-1042 for the customer",
        "refund one of the flasks on SO-1042",
        "refund everything except the mug on SO-1042",
    ]
    assert [text for text in doubtful if not guess(text).question] == []
    assert guess(f"{doubtful[2]}\n20").arguments["amount"] == "20"
    assert guess(f"{doubtful[5]}\nall of it").arguments["amount"] == "rest"


def test_no_part_of_a_sum_is_left_out(guess):
    for words in (
        "10 times 2 million",
        "5 times 3k",
        "twenty five times 4",
        "7 times 3 and a half",
        "log of 5 times 3",
    ):
        assert guess(f"can you work out {words} for me").question, words
    for words in ("-5 times 3", "negative 5 times 3"):
        assert guess(f"can you work out {words} for me").arguments == {"expression": "-5 × 3"}


def test_a_persons_own_words_are_kept(guess):
    wanted = {
        "stick US visa renewal on my list": "US visa renewal",
        "stick new hire paperwork on my list": "new hire paperwork",
        "pop Will to sign the contract on my list": "Will to sign the contract",
        "stick this on my to-do list: add tests": "add tests",
        "幫我記一下加班申請": "加班申請",
        "記得加油，放到待辦": "加油",
        "待办加一个请老板签字": "请老板签字",
        "give me a nudge at 4 to like Sam's post": "like Sam's post",
        "ping me at 4 to ping Sam": "ping Sam",
        "ping me about the 5pm call at 3": "the 5pm call",
        "ping me at 3 to buy 2 hours of parking": "buy 2 hours of parking",
        "keep in mind that I can never remember names": "I can never remember names",
        "for future reference, remember that I like tea": "I like tea",
    }
    assert {text: guess(text).arguments["text"] for text in wanted} == wanted


def test_a_reminder_that_repeats_is_not_passed_off_as_set(office):
    assert "only once" in office.without_model().say(EMPLOYEE, "ping me every day at 9:30 to stretch").words
    assert office.runs() == []


def test_what_is_ruled_out_or_private_is_heeded(guess):
    assert "resource_id" not in guess("any hope of getting a room tomorrow 2-3pm but not Fuji").arguments
    assert guess("any hope of getting Fuji not tomorrow but Friday at 2").arguments["start"].startswith("2030-01-11T14")
    assert guess('any hope of getting Fuji tomorrow 2-3pm, keep it private, "Pay"').arguments["private"]


def test_a_booking_stays_private_through_its_choices(office):
    [times] = office.without_model().say(EMPLOYEE, "any hope of getting a room tomorrow, and keep it private")
    [rooms] = office.press(EMPLOYEE, times, times.buttons[-1])
    office.confirm(office.press(EMPLOYEE, rooms, rooms.buttons[0])[0])
    assert office.bookings()[0].private


@pytest.mark.parametrize(
    ("text", "room", "start", "end"),
    [
        ("can you push my 2pm to 4", "fuji", "16:00", "17:00"),
        ("push my Fuji booking back half an hour", "fuji", "14:30", "15:30"),
        ("bring my room forward by 30 minutes", "fuji", "13:30", "14:30"),
        ("we need Fuji for another 20 minutes", "fuji", "14:00", "15:20"),
        ("switch my room from Fuji to Etna", "etna", "14:00", "15:00"),
        ("can't make 2pm any more, could the room be at 11 instead", "fuji", "11:00", "12:00"),
        ("把明天的會議室往後延一個小時", "fuji", "15:00", "16:00"),
    ],
)
def test_a_booking_is_moved_as_the_words_say(office, text, room, start, end):
    office.confirm(office.without_model().ask(EMPLOYEE, "book Fuji tomorrow 2-3pm"))
    office.confirm(office.ask(EMPLOYEE, text))
    assert [(one.resource_id, one.start, one.end) for one in office.bookings()] == [
        (room, office.at(start), office.at(end))
    ]


def test_the_booking_or_to_do_that_is_meant_is_found_among_several(office):
    office.without_model()
    for request in ("book Fuji tomorrow 2-3pm", "book Etna tomorrow 4-5pm"):
        office.confirm(office.ask(EMPLOYEE, request))
    assert "Which booking" in office.say(EMPLOYEE, "we don't need the room any more").words
    office.confirm(office.ask(EMPLOYEE, "the meeting is off so drop my 4pm room"))
    assert [one.resource_id for one in office.bookings()] == ["fuji"]
    for item in ("send the invoices", "call the plumber"):
        office.say(EMPLOYEE, f"todo: {item}")
    assert "call the plumber" in office.ask(EMPLOYEE, "I've already called the plumber").words


def test_a_booking_that_awaits_approval_is_not_said_to_be_missing(office):
    office.confirm(office.without_model().ask(EMPLOYEE, "book the Boardroom tomorrow 2-3pm"))
    assert "approval" in office.say(EMPLOYEE, "could you push my Boardroom booking to 4").words
    [choice] = office.say(EMPLOYEE, "the meeting is off so drop my Boardroom booking")
    office.press(EMPLOYEE, choice, "Withdraw")
    assert office.runs()[0].state == "WITHDRAWN"


def test_a_booking_that_repeats_opens_the_form_filled_in(office):
    [offer] = office.without_model().say(EMPLOYEE, "could we have Etna every Tuesday at 10 for the standup")
    office.press(EMPLOYEE, offer, "Open the form")
    assert office.submit(office.form(EMPLOYEE)) == {}
    assert [(one.resource_id, one.start, one.title) for one in office.bookings()] == [
        ("etna", office.at("10:00"), "standup")
    ]


def test_a_skill_that_ships_only_examples_gets_its_form(office, monkeypatch):
    examples = ["hang a poster on the noticeboard", "put this on the noticeboard", "the noticeboard needs a poster"]
    todos = next(skill for skill in built_in_skills() if skill.name == "todos")
    skill = replace(todos, intents=[Intent("add_todo", examples)])
    monkeypatch.setattr("bot.cli.setup.built_in_skills", lambda: [skill])
    [offer] = office.configure(resources=None).without_model().say(EMPLOYEE, "hang my poster on the noticeboard")
    office.press(EMPLOYEE, offer, "Open the form")
    assert "text" in office.form(EMPLOYEE).inputs


def test_the_fallback_of_a_skill_with_no_intents_comes_before_any_guess(office, monkeypatch):
    skill = Skill("desk", fallback=lambda context, text: Notice("Ask at the desk."))
    monkeypatch.setattr("bot.cli.setup.built_in_skills", lambda: [*built_in_skills(), skill])
    assert office.without_model().say(EMPLOYEE, "could we have Fuji at 3").words == "Ask at the desk."


def test_no_message_here_is_an_example():
    examples = {text for skill in built_in_skills() for intent in skill.intents for text in intent.examples}
    assert examples.isdisjoint(REQUESTS)
