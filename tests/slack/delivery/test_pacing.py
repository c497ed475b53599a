from datetime import timedelta

import pytest

from bot.playground.loopback import Response
from bot.playground.sample import COLLEAGUE, EMPLOYEE, FACILITIES, GENERAL, SECOND_APPROVER

TENTH = timedelta(seconds=0.1)


def limit_as_slack_does(office, monkeypatch):
    """Allow a burst of five posts, and then one a second. Return the list in which the refusals gather."""
    answer, refused, spent_until = office.slack._server.answer, [], office.clock()

    def limited(request):
        nonlocal spent_until
        if request.path.endswith("chat.postMessage"):
            if spent_until > office.clock() + timedelta(seconds=4):
                refused.append(request)
                return Response.json({"ok": False, "error": "ratelimited"}, 429, {"Retry-After": "1"})
            spent_until = max(spent_until, office.clock()) + timedelta(seconds=1)
        return answer(request)

    monkeypatch.setattr(office.slack._server, "answer", limited)
    return refused


@pytest.mark.parametrize(("background", "refusals"), [(False, 1), (True, 0)])
def test_a_backlog_drains_at_slacks_pace_with_no_sweep(office, send, monkeypatch, background, refusals):
    refused = limit_as_slack_does(office, monkeypatch)
    send(GENERAL, *map(str, range(25)), background=background)
    for _ in range(200):
        office.clock.now += TENTH
        office.work()
    assert [post.words for post in office.posts(GENERAL)] == list(map(str, range(25)))
    assert len(refused) == refusals


def ask_for_banquets(office, canteen, *people):
    for number, person in enumerate(people):
        office.confirm(canteen.order(person, size="large", dish=f"{person} {number}"))


def order_of_cards(office):
    return [card.text.split()[1] for card in office.cards(FACILITIES)]


@pytest.fixture
def held_up(office, monkeypatch):
    """Keeps posts to the approvers' channel in the queue until it is called."""
    perform = type(office.process.services).perform
    with monkeypatch.context() as patch:
        patch.setattr(
            type(office.process.services), "perform", lambda own, job, key: key == FACILITIES or perform(own, job, key)
        )
        yield lambda: (patch.undo(), office.sweep())


def test_those_who_ask_take_turns_in_a_channel(office, canteen, held_up):
    ask_for_banquets(office, canteen, *[EMPLOYEE] * 4, *[COLLEAGUE] * 2, SECOND_APPROVER)
    held_up()
    assert order_of_cards(office) == [EMPLOYEE, COLLEAGUE, SECOND_APPROVER, EMPLOYEE, COLLEAGUE, EMPLOYEE, EMPLOYEE]


def test_a_card_whose_moment_is_near_goes_first(office, canteen, held_up):
    ask_for_banquets(office, canteen, EMPLOYEE, SECOND_APPROVER)
    office.confirm(office.ask(COLLEAGUE, "book the Boardroom today 9:30-10:30"))
    held_up()
    assert "Boardroom" in office.cards(FACILITIES)[0].words


def test_urgent_cards_take_turns_too(office, canteen, held_up):
    for person, minutes in ((EMPLOYEE, 10), (EMPLOYEE, 25), (COLLEAGUE, 40)):
        office.confirm(office.ask(person, f"book the Boardroom today 9:{minutes}-9:{minutes + 15}"))
    held_up()
    assert ["09:40–" in card.words for card in office.cards(FACILITIES)] == [False, True, False]
