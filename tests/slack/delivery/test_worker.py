from datetime import timedelta

import pytest
from sqlmodel import select, update

from bot.contract.notices import Notice
from bot.locale import Moment
from bot.messaging import outbox
from bot.messaging.outbox import Address, Kind
from bot.playground.sample import ADMIN, APPROVER, EMPLOYEE, FACILITIES, GENERAL, SECOND_APPROVER
from bot.slack.client import connect
from bot.slack.delivery import posting
from bot.slack.delivery.worker import deliver
from bot.testing.model import failure
from models.outbox import Post
from tests.workflow.steps import Crash

SECOND = timedelta(seconds=1)


def said(office, place=EMPLOYEE):
    return [post.words for post in office.posts(place)]


def test_links_are_never_unfurled(office, send):
    send(EMPLOYEE, "https://example.com")
    [call] = office.slack.called("chat.postMessage")
    assert call["unfurl_links"] is False
    assert call["unfurl_media"] is False


def test_a_rate_limit_holds_every_channel_in_order_for_as_long_as_slack_asks(office, send):
    office.slack.rate_limit("chat.postMessage", retry_after=30)
    send(EMPLOYEE, "one", "two")
    send(EMPLOYEE, "later", background=True)
    send(GENERAL, "elsewhere")
    office.advance(seconds=29)
    assert len(office.slack.called("chat.postMessage")) == 1
    office.advance(seconds=1)
    assert said(office, GENERAL) == ["elsewhere"]
    assert said(office) == ["one", "two", "later"]
    assert office.slack.called("conversations.history") == []


@pytest.mark.parametrize(("place", "threaded"), [(EMPLOYEE, False), (GENERAL, False), (GENERAL, True)])
def test_a_lost_reply_leaves_one_post(office, send, place, threaded):
    thread = office.workspace.post(place, EMPLOYEE, "lunch?").ts if threaded else None
    office.slack.lose_reply("chat.postMessage")
    send(place, "one", "two", thread_ts=thread)
    for number in range(250):
        office.workspace.post(place, EMPLOYEE, f"chatter {number}", thread_ts=thread)
    office.advance(minutes=1)
    assert said(office, place) == ["one", "two"]


def test_nothing_is_posted_again_while_the_history_cannot_be_read(office, send):
    office.slack.lose_reply("chat.postMessage")
    office.slack.break_down("conversations.history", times=3)
    send(EMPLOYEE, "one", "two")
    office.advance(minutes=5, every=60 * SECOND)
    assert said(office) == ["one", "two"]


def test_a_crash_just_after_posting_leaves_one_card_that_still_updates(office, canteen, monkeypatch):
    def post_and_crash(*arguments, show=posting.show):
        show(*arguments)
        raise Crash

    monkeypatch.setattr(posting, "show", post_and_crash)
    with pytest.raises(Crash):
        canteen.order()
    monkeypatch.undo()
    canteen.open()
    [card] = office.cards()
    office.confirm(card)
    assert card.buttons == ["Undo"]


@pytest.mark.parametrize("error", ["invalid_auth", "missing_scope", "internal_error", None])
def test_no_post_is_lost_to_an_outage_or_a_bad_token(office, send, error):
    if error:
        office.slack.refuse("chat.postMessage", error, times=8)
    else:
        office.slack.break_down("chat.postMessage", times=8)
    send(EMPLOYEE, "one", "two")
    office.advance(minutes=9, every=60 * SECOND)
    assert said(office) == ["one", "two"]


def test_no_deadline_runs_on_a_card_that_nobody_got(office, canteen):
    office.slack.break_down("chat.postMessage", times=2)
    assert canteen.order() is None
    office.advance(hours=3)
    office.advance(hours=3)
    [run] = office.runs()
    assert run.state == "AWAIT_CONFIRMATION"
    assert run.deadline == office.clock() + timedelta(hours=2)


@pytest.mark.parametrize(
    ("change", "why"), [({"archived": True}, "is_archived"), ({"bot_invited": False}, "not_in_channel")]
)
def test_a_card_that_cannot_be_delivered_goes_to_the_admins(office, canteen, change, why):
    vars(office.workspace.channels[FACILITIES]).update(change)
    canteen.banquet()
    assert f"could not be delivered to <#{FACILITIES}> ({why})" in office.posts(ADMIN).words
    office.approve(ADMIN, office.cards(ADMIN)[0])
    assert office.runs()[0].state == "SUCCEEDED"


def test_a_refused_post_does_not_hold_the_channel(office, send):
    office.slack.refuse("chat.postMessage", "restricted_action")
    assert send(EMPLOYEE, "one", "two").words == "two"


def test_a_post_that_cannot_be_drawn_is_given_up(office, send):
    with office.steward.write() as tx:
        outbox.enqueue(tx, Address(EMPLOYEE), Kind.CARD, "RMISSING")
    send(EMPLOYEE, "next")
    office.advance(seconds=20, every=5 * SECOND)
    assert said(office) == ["next"]
    with office.steward.read() as tx:
        assert tx.session.exec(select(Post.error).filter_by(about="RMISSING")).one() == "could_not_be_drawn"


def test_background_posts_are_rate_limited_and_a_live_one_goes_ahead(office, send):
    assert len(send(GENERAL, *map(str, range(12)), background=True)) == 5
    assert send(GENERAL, "live")[-1].words == "live"
    office.advance(seconds=3, every=SECOND)
    assert said(office, GENERAL)[6:] == ["5", "6", "7"]


def test_background_updates_keep_to_fifty_a_minute_across_channels(office, send):
    for place in (GENERAL, EMPLOYEE):
        send(place, *["old"] * 27)
    with office.steward.write() as tx:
        tx.session.exec(update(Post).values(content={"text": "new"}))
        outbox.redraw_where(tx, Post.id > 0, background=True)
    office.work()
    office.advance(seconds=60, every=10 * SECOND)
    assert 45 <= len(office.slack.called("chat.update")) <= 50
    office.advance(seconds=20)
    assert "old" not in office.posts().words


def test_a_redraw_that_changes_nothing_costs_no_call(office, canteen):
    canteen.order()
    with office.steward.write() as tx:
        outbox.redraw(tx, office.runs()[0].id)
    office.work()
    assert office.slack.called("chat.update") == []


def test_a_change_made_while_a_card_is_on_its_way_is_shown_too(office, canteen, monkeypatch):
    def post_and_be_answered(*arguments, show=posting.show):
        posted = show(*arguments)
        for card in office.cards():
            office.actions.press(EMPLOYEE, card, "Reject")
        return posted

    monkeypatch.setattr(posting, "show", post_and_be_answered)
    canteen.order()
    assert "Rejected by" in office.posts(EMPLOYEE)[0].words


def test_a_person_reads_times_in_their_own_zone_even_before_they_have_spoken(office, send):
    office.workspace.people[EMPLOYEE].tz = "Pacific/Auckland"
    assert send(EMPLOYEE, Notice(Moment(office.clock()))).words == "Mon, Jan 7 21:00"


@pytest.mark.parametrize(("second", "shown"), [("Asia/Tokyo", "Mon, Jan 7 17:00"), ("UTC", "Mon, Jan 7 09:00 CET")])
def test_a_group_reads_its_own_zone_if_it_has_one_and_else_the_offices_by_name(office, send, second, shown):
    office.workspace.people[APPROVER].tz, office.workspace.people[SECOND_APPROVER].tz = "Asia/Tokyo", second
    assert send(FACILITIES, Notice(Moment(office.clock()))).words == shown


def test_a_message_is_marked_while_steward_works_on_it(office):
    def think(_):
        deliver(office.steward, connect(office.env), EMPLOYEE)  # another worker, while this one waits for the model
        seen.extend(office.workspace.history(EMPLOYEE)[0].reactions)
        return "Quiet."

    seen = []
    assert office.say(EMPLOYEE, "How was your weekend?", think).words == "Quiet."
    assert seen == ["eyes"]
    assert office.workspace.history(EMPLOYEE)[0].reactions == []


def test_a_mark_that_fails_holds_nothing_up(office):
    office.slack.rate_limit("reactions.add")
    office.actions.say(EMPLOYEE, "How was your weekend?")
    with office.steward.write() as tx:
        outbox.enqueue(tx, Address(EMPLOYEE), Kind.WORKING, "inbox:1", {"channel": "D0EMP1", "ts": "1.0"})
        outbox.send(tx, Address(EMPLOYEE), Notice("next"))
    deliver(office.steward, connect(office.env), EMPLOYEE)
    assert len(office.slack.called("reactions.add")) == 1
    assert said(office) == ["next"]


@pytest.mark.parametrize(("answer", "told"), [("approve", "is booked"), ("reject", "Rejected by")])
def test_an_outcome_that_its_thread_cannot_take_goes_by_direct_message(office, answer, told):
    office.approve(EMPLOYEE, office.ask(EMPLOYEE, "@Steward book the Boardroom tomorrow 2-3pm", channel=GENERAL))
    office.workspace.channel(GENERAL).archived = True
    getattr(office, answer)(APPROVER, *office.cards(FACILITIES))
    assert told in office.posts(EMPLOYEE).words


def test_a_request_that_can_reach_no_approver_ends_and_its_requester_is_told(office):
    office.open(admins=None, groups={"facilities": {"backup": None}})
    office.workspace.channel(FACILITIES).bot_invited = False
    told = office.confirm(office.ask(EMPLOYEE, "book the Boardroom tomorrow 2-3pm"))
    assert "could not be delivered" in told.words
    assert office.runs()[0].state == "EXPIRED"
    assert office.bookings("held") == []


def think_while_marked(office):
    def think(_):
        deliver(office.steward, office.process.services.slack, EMPLOYEE)
        return "Quiet."

    office.say(EMPLOYEE, "How was your weekend?", think)
    return [message for message in office.workspace.history(EMPLOYEE) if message.user == EMPLOYEE][-1]


@pytest.mark.parametrize("fault", ["rate_limit", "break_down"])
def test_the_mark_comes_off_however_long_slack_refuses(office, fault):
    getattr(office.slack, fault)("reactions.remove", times=8)
    message = think_while_marked(office)
    assert message.reactions == ["eyes"]
    office.advance(minutes=10, every=30 * SECOND)
    assert message.reactions == []


def test_no_mark_is_put_on_while_slack_takes_none_off(office):
    office.slack.rate_limit("reactions.remove")
    think_while_marked(office)
    assert think_while_marked(office).reactions == []


def test_a_mark_that_slack_never_allowed_is_not_taken_off(office):
    office.slack.refuse("reactions.add", "missing_scope")
    think_while_marked(office)
    assert office.slack.called("reactions.remove") == []


@pytest.mark.parametrize(
    ("channel", "locale", "status"), [(None, "en-US", "is thinking…"), (GENERAL, "zh-TW", "正在思考…")]
)
def test_the_status_line_shows_while_the_model_works(office, channel, locale, status):
    def think(_):
        deliver(office.steward, office.process.services.slack, channel or EMPLOYEE)
        seen.update(office.workspace.statuses)
        return "Quiet."

    seen = {}
    office.workspace.person(EMPLOYEE).locale = locale
    office.say(EMPLOYEE, "@Steward how was your weekend?", think, channel=channel)
    asked = office.workspace.history(channel or EMPLOYEE)[0]
    assert seen == {(asked.channel, asked.ts): status}
    assert office.workspace.statuses == {}


@pytest.mark.parametrize("ending", ["Quiet.", failure(400)])
@pytest.mark.parametrize("method", ["assistant.threads.setStatus", "reactions.remove"])
def test_each_mark_comes_off_however_the_work_ends_and_whichever_call_fails(office, ending, method):
    def think(_):
        deliver(office.steward, office.process.services.slack, EMPLOYEE)
        assert office.workspace.statuses
        office.slack.break_down(method, times=3)
        return ending

    office.say(EMPLOYEE, "How was your weekend?", think)
    reactions = office.workspace.history(EMPLOYEE)[0].reactions
    assert (bool(office.workspace.statuses), bool(reactions)) == ("Status" in method, "reactions" in method)
    office.advance(minutes=2, every=10 * SECOND)
    assert (office.workspace.statuses, reactions) == ({}, [])


def test_a_status_line_that_slack_refuses_leaves_the_reaction(office):
    office.slack.refuse("assistant.threads.setStatus", "not_allowed_token_type")
    assert think_while_marked(office).reactions == []
    assert len(office.slack.called("assistant.threads.setStatus")) == len(office.slack.called("reactions.remove")) == 1
