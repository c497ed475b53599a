import pytest

from bot.playground.sample import COLLEAGUE, CONFIG, EMPLOYEE, GENERAL, LEAD


def filled_in(office, post):
    office.press(EMPLOYEE, post, "Open the form")
    shown = {block["block_id"]: block["element"] for block in office.form(EMPLOYEE).blocks}
    initial = {name: value for name, one in shown.items() for key, value in one.items() if key.startswith("initial_")}
    return {name: value["value"] if isinstance(value, dict) else value for name, value in initial.items()}


def test_the_command_help_and_app_home_lead_to_the_forms(office):
    assert "/steward request [NAME]" in office.command(EMPLOYEE, "help").words
    for surface in (*office.command(EMPLOYEE, "request"), *office.say(EMPLOYEE, "new request"), office.home(EMPLOYEE)):
        office.press(EMPLOYEE, surface, "請假")
        assert list(office.form(EMPLOYEE).inputs) == ["假別", "from", "to", "note"]
    for name in ("Time Off", "请假", "PURCHASE"):
        assert office.command(COLLEAGUE, f"request {name}") == []
    assert "cost" in office.form(COLLEAGUE).inputs
    assert "no request called “pony”" in office.command(EMPLOYEE, "request pony").words


def test_a_kind_is_offered_only_to_those_who_may_ask(office):
    office.configure(scenarios={"purchase": {"requesters": "leads"}}).without_model()
    assert "Purchase" in office.command(LEAD, "request").words
    assert "Purchase" not in office.command(EMPLOYEE, "request").words
    assert "may not ask" in office.command(EMPLOYEE, "request purchase").words
    assert "may not ask" in office.say(EMPLOYEE, "new purchase request").words


def test_with_no_model_naming_a_kind_offers_its_form(office):
    office.configure(handbook={"path": str(CONFIG.with_name("handbook")), "embeddings": "off"}).without_model()
    named = {
        "Purchase": ("new purchase request", "could you open a purchase request please", "purchase"),
        "請假": (
            "I'd like to request time off",
            "put in a time-off request",
            "請假",
            "我想请假",
            "帮我提交一个请假申请",
        ),
    }
    for title, messages in named.items():
        for message in messages:
            assert f"{title}: please fill in the form" in office.say(EMPLOYEE, message).words, message
    others = (
        "I need a room for a purchase review tomorrow at 3",
        "how much time off do I get?",
        "just back from my time off",
        "please remind me to make a purchase request on friday",
    )
    for message in others:
        assert "fill in the form" not in office.say(EMPLOYEE, message).words, message


@pytest.mark.parametrize(
    ("message", "found"),
    [
        ("can we order a laptop by Friday, about $1,499.50", {"cost": "1499.50", "needed by": "2030-01-11"}),
        ("I need to buy 2 monitors for €300", {}),
        ("request sick time off from Friday to Tuesday", {"假別": "sick", "from": "2030-01-11", "to": "2030-01-15"}),
        ("我想申請2月4日到2月8日請假", {"from": "2030-02-04", "to": "2030-02-08"}),
    ],
)
def test_a_guess_fills_in_what_it_finds_and_keeps_it_out_of_the_channel(office, message, found):
    office.without_model().say(EMPLOYEE, f"@Steward {message}", channel=GENERAL)
    assert "form" not in office.posts(GENERAL).words
    assert filled_in(office, office.posts(EMPLOYEE)[-1]) == found
    assert office.runs() == []


def test_the_three_common_kinds_are_known_by_their_names_and_leave_other_messages_alone(office):
    kinds = {name: {"fields": {"what": "text"}, "fulfil": "leads"} for name in ("leave", "access")}
    office.configure(requests=kinds | {"purchase": {"examples": None}, "time-off": None})
    office.configure(scenarios={"time-off": None}).without_model()
    asked = {
        "could we buy a proper 4K projector for the team? it's around $2,350": "Purchase",
        "could we get a proper 4K projector for the team? it's around $2,350": "Purchase",
        "我想买一个新键盘": "Purchase",
        "I'm sick and can't come in today": "Leave",
        "grant me read-only on the payments repo": "Access",
    }
    for message, title in asked.items():
        assert f"{title}: please fill in the form" in office.say(EMPLOYEE, message).words, message
    others = (
        "I need a room with a projector tomorrow at 3",
        "add buy a new monitor to my list",
        "note to self: ask for github access",
        "cancel my leave on Friday",
        "Tom is on holiday next week",
        "thanks, I have access now",
    )
    for message in others:
        office.clock.advance(minutes=1)
        assert "please fill in the form" not in office.say(EMPLOYEE, message).words, message
