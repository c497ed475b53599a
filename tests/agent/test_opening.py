from bot.playground.sample import ADMIN, APPROVER, COLLEAGUE, EMPLOYEE, GENERAL
from models.people import Person

SITES = [{"id": site, "name": site, "kind": "room", "capacity": 4, "site": site} for site in ("Berlin", "Taipei")]


def told(office, user, text="ponder the sphinx", **where):
    """Return the newest <steward> block, after the person has said this."""
    office.say(user, text, **where)
    return office.model.requests[-1]["messages"][-1]["content"][0]["text"]


def test_people_and_channels_are_named_and_the_words_stay_as_typed(office, sent):
    lines = told(office, EMPLOYEE, f"greet <@{COLLEAGUE}> and <@U0NOBODY> in <#{GENERAL}|>")
    assert f'{COLLEAGUE} is named "{office.workspace.person(COLLEAGUE).name}"' in lines
    assert f'{GENERAL} is named "general"' in lines
    assert "U0NOBODY" not in lines
    assert f"greet <@{COLLEAGUE}> and" in sent()
    with office.steward.read() as tx:
        assert tx.session.get(Person, COLLEAGUE) is None


def test_names_that_slack_cannot_give_hold_nothing_up(office):
    office.say(EMPLOYEE, "ponder the sphinx")
    office.slack.break_down("users.info", times=5)
    assert office.say(EMPLOYEE, f"greet <@{COLLEAGUE}> and <@{ADMIN}>", "Hello, both.").words == "Hello, both."
    assert len(office.slack.called("users.info")) == 2


def test_the_model_is_told_the_persons_site(office):
    office.open(resources=SITES).command(EMPLOYEE, "site Taipei")
    assert "Their site: Taipei" in told(office, EMPLOYEE)
    assert "site" not in told(office, COLLEAGUE)


def test_the_model_is_told_what_waits_but_not_in_other_peoples_words(office):
    office.confirm(office.ask(COLLEAGUE, "book the Boardroom tomorrow 2-3pm for the Zephyr review"))
    office.ask(APPROVER, "book Fuji tomorrow 4-5pm")
    lines = told(office, APPROVER)
    assert f"Their request {office.runs()[1].id} waits for the person's confirmation: Book Fuji" in lines
    assert "wait for their decision: 1" in lines
    assert "Zephyr" not in lines
    assert "wait" not in told(office, EMPLOYEE)


def test_an_admin_is_told_of_tickets(office):
    office.say(EMPLOYEE, "talk to a human")
    assert "Tickets that wait for them: 1" in told(office, ADMIN)


def test_what_was_asked_in_private_is_not_told_in_a_channel(office):
    office.ask(EMPLOYEE, "book Fuji tomorrow 4-5pm")
    assert "Fuji" not in told(office, EMPLOYEE, "@Steward ponder the sphinx", channel=GENERAL)
