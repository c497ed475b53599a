"""As `busy_office`, for the kinds of work that came with 0.2.0."""

from bot.playground.sample import APPROVER, COLLEAGUE, EMPLOYEE, FACILITIES, GENERAL, LEAD
from tests.skills.refunds.steps import DESK, FLASK, credit, pay
from tests.skills.requests.steps import REQUESTS, approved, submit

STAGES = {"stages": [{"approvers": "leads"}, {"approvers": "facilities", "over": 1000}]}
COMPLAINT, SORRY = "The flask of order SO-1042 leaks.", "Sorry about the lid."


def begin(office):
    office.open_shop(mail=office.mailbox.settings, requests=REQUESTS, scenarios={"purchase": STAGES})
    office.say(COLLEAGUE, "remember that I like daylight")
    office.say(COLLEAGUE, "remind me at 10 to water the ficus")
    posts = {"ticket": approved(office)[1]}
    submit(office, item="Server", cost="5000")
    office.approve(LEAD, *office.cards(LEAD))
    [posts["second stage"]] = office.cards(FACILITIES)
    message = office.actions.post_as_app("Help desk", GENERAL, COMPLAINT)
    office.shortcut(EMPLOYEE, message, pay("refund_order", FLASK, "40", notice=SORRY))
    office.confirm(*office.cards(EMPLOYEE))
    [posts["refund"]] = office.cards(LEAD)
    credit(office, 10, DESK)  # whose notice waits for the next sweep
    assert office.mailbox.mails == []
    return posts


def finish(office, posts):
    office.open_shop(mail=office.mailbox.settings)
    office.approve(LEAD, posts["refund"])
    office.approve(APPROVER, posts["second stage"])
    office.press(APPROVER, posts["ticket"], "Resolve")
    office.advance(hours=1)
    assert {run.state for run in office.runs()} == {"SUCCEEDED"}
    assert COMPLAINT in posts["refund"].words
    assert "Done by" in posts["ticket"].words
    assert [mail.text.partition("\n")[0] for mail in office.mailbox.mails] == ["Hello,", SORRY]
    assert "Reminder: water the ficus" in office.posts(COLLEAGUE).words
    assert "I like daylight" in office.command(COLLEAGUE, "memory").words
