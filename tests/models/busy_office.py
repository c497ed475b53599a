"""An office with one of every kind of work under way, which a test stores, moves or restores, and then finishes."""

from bot.playground.sample import APPROVER, COLLEAGUE, EMPLOYEE, FACILITIES, HELP, LEAD, SECOND_ADMIN
from tests.workflow.steps import ask_for, await_approval, states


def begin(office):
    """Start the work, and return the posts that have live buttons, by name."""
    [receipt] = office.confirm(ask_for(office, "fuji", at="10:00", title="Café 會議")).having("run.undo")
    office.say(EMPLOYEE, "my favourite colour is vermilion", "Noted.")
    posts = {
        "receipt": receipt,
        "confirmation": ask_for(office, "etna", EMPLOYEE, at="11:00"),
        "approval": await_approval(office, COLLEAGUE, at="12:00"),
        "unanswered": ask_for(office, "fuji", LEAD, at="13:00"),
    }
    office.say(SECOND_ADMIN, "talk to a human")
    [posts["ticket"]] = office.posts(HELP).having("ticket.resolve")
    last = ask_for(office, "boardroom", LEAD, at="15:00")
    with office.paused():
        office.confirm(last)  # which leaves the approvers' card in the outbox
        office.say(APPROVER, "book Etna tomorrow 4-5pm")  # and this in the inbox
        office.process.jobs.clear()
    assert office.cards(FACILITIES) == [posts["approval"]]
    assert office.cards(APPROVER) == []
    return posts


def finish(office, posts):
    """Restart Steward, finish all the work, and check that it goes on as if nothing had happened."""
    office.restart()
    [queued] = [card for card in office.cards(FACILITIES) if card is not posts["approval"]]
    assert "Etna" in office.cards(APPROVER)[0].words
    assert [booking.user_id for booking in office.bookings("held")] == [COLLEAGUE, LEAD]
    [booking] = office.bookings()
    assert booking.title == "Café 會議"
    assert booking.start == office.at("10:00")

    office.say(EMPLOYEE, "which colour did I name?", "Vermilion.")
    assert "my favourite colour is vermilion" in str(office.model.requests[-1])

    office.undo(EMPLOYEE, posts["receipt"])
    office.confirm(posts["confirmation"])
    office.approve(APPROVER, posts["approval"])
    office.reject(APPROVER, queued)
    office.press(LEAD, posts["ticket"], "ticket.resolve")
    assert "ticket.resolve" not in posts["ticket"].action_ids
    assert states(office) == [
        "UNDONE",
        "SUCCEEDED",
        "SUCCEEDED",
        "AWAIT_CONFIRMATION",
        "REJECTED",
        "AWAIT_CONFIRMATION",
    ]

    office.advance(hours=2)
    assert office.runs()[3].state == "EXPIRED"  # its requester wrote again after it
    assert office.runs()[5].decided_how == "timeout"
    assert office.cards() == []
    assert [(one.resource_id, one.user_id) for one in office.bookings()] == [
        ("etna", EMPLOYEE),
        ("boardroom", COLLEAGUE),
        ("etna", APPROVER),
    ]
