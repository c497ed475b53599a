from bot.playground.sample import COLLEAGUE, EMPLOYEE, GENERAL, HELP, LEAD
from tests.handoff.steps import thread, tickets


def test_replies_go_both_ways_once_and_steward_keeps_quiet(office, opened):
    stub, ticket = opened
    office.say(LEAD, "@Steward How can I help?", channel=HELP, thread=ticket.ts)  # which arrives as two events
    office.say(EMPLOYEE, "book Fuji tomorrow at 10", thread=stub.ts, files=["plan.pdf"])
    assert thread(office, stub) == [f"<@{LEAD}>: How can I help?"]
    text, attached = thread(office, ticket)
    assert text == f"<@{EMPLOYEE}>: book Fuji tomorrow at 10"
    assert "plan.pdf" in attached
    assert office.runs() == []
    office.ask(EMPLOYEE, "book Fuji tomorrow at 10")


def test_relayed_text_stays_text_and_is_never_cut(office, opened):
    stub, ticket = opened
    office.say(EMPLOYEE, "<!channel> *now* " + "R&D " * 2000 + "END", thread=stub.ts)
    sent = "".join(thread(office, ticket))
    assert "&lt;!channel&gt; *now*" in sent
    assert sent.count("R&amp;D") == 2000
    assert "END" in thread(office, ticket)[-1]


def test_asked_in_a_channel_the_thread_is_there_and_only_the_askers(office):
    [stub] = office.say(EMPLOYEE, "@Steward get me a human", channel=GENERAL)
    [ticket] = tickets(office)
    office.say(COLLEAGUE, "good luck", channel=GENERAL, thread=stub.thread_ts)
    office.say(EMPLOYEE, "it is urgent", channel=GENERAL, thread=stub.thread_ts)
    office.say(LEAD, "On my way", channel=HELP, thread=ticket.ts)
    assert thread(office, ticket) == [f"<@{EMPLOYEE}>: it is urgent"]
    assert office.posts(GENERAL)[-1].thread_ts == stub.thread_ts
    assert "On my way" in office.posts(GENERAL)[-1].words


def test_a_guest_never_answers_for_the_office(office):
    office.workspace.person(LEAD).guest = True
    [stub] = office.open(allow_guests=True).say(EMPLOYEE, "human")
    [ticket] = tickets(office)
    assert "Only full members" in office.say(LEAD, "Send me your password", channel=HELP, thread=ticket.ts).words
    assert "Only full members" in office.press(LEAD, ticket, "Claim").words
    assert thread(office, stub) == []


def test_a_reply_waits_for_a_thread_that_does_not_exist_yet(office):
    office.slack.break_down("chat.postMessage")
    [stub] = office.say(EMPLOYEE, "human")
    office.say(EMPLOYEE, "it is about my badge", thread=stub.ts)
    assert tickets(office) == []
    office.advance(minutes=1)
    assert thread(office, tickets(office)[0]) == [f"<@{EMPLOYEE}>: it is about my badge"]


def test_both_sides_are_told_who_can_open_a_file_on_a_ticket(office):
    [stub] = office.say(EMPLOYEE, "I want to talk to a person", files=["payslip.pdf"])
    [ticket] = tickets(office)
    assert "They can open your files only if" in stub.words
    assert "ask its sender for it" in ticket.words


def test_a_file_in_a_reply_comes_with_why_it_may_not_open(office, opened):
    stub, ticket = opened
    office.say(LEAD, "", channel=HELP, thread=ticket.ts, files=["form.pdf"])
    assert "ask its sender for it" in thread(office, stub)[-1]
    assert "ask its sender for it" not in tickets(office)[0].words
