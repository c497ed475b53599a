import re
from datetime import timedelta

import pytest
from sqlmodel import update

from bot.contract.notices import Button, Fact, Line, Notice, RunCommand, stored
from bot.locale import Code, Markdown
from bot.messaging import outbox
from bot.playground.sample import ADMIN, EMPLOYEE, HELP
from bot.playground.surfaces import nodes
from bot.runtime import people
from bot.slack.delivery import posting
from bot.slack.render import parts
from models.outbox import Post

TOPICS = [f"Topic{number:03}" for number in range(60)]
PARAGRAPHS = [f"{topic} " + "Keep the **kitchen** tidy. " * 15 for topic in TOPICS]
LONG = Notice(Markdown("\n\n".join(PARAGRAPHS)), buttons=[Button("Help", RunCommand("help"))])


def topics(posts):
    return re.findall(r"Topic\d+", "\n".join(post.words for post in posts))


@pytest.mark.parametrize(
    "notice",
    [
        LONG,
        Notice(Markdown(" ".join(PARAGRAPHS))),
        Notice(Markdown("".join(f"{topic}{'請保持廚房整潔。' * 40}" for topic in TOPICS).replace("Topic", " Topic"))),
        Notice(Code("\n".join(PARAGRAPHS))),
        Notice("List", lines=[Line(paragraph) for paragraph in PARAGRAPHS]),
        Notice("Card", facts=[Fact("Fact", " ".join(PARAGRAPHS[n : n + 3]), wide=True) for n in range(0, 60, 3)]),
    ],
    ids=["paragraphs", "one line", "chinese", "code", "lines", "facts"],
)
def test_a_long_notice_arrives_whole_and_in_order_before_the_next(office, send, notice):
    *long, last = send(EMPLOYEE, notice, "next")
    assert len(long) > 1
    assert topics(long) == TOPICS
    assert last.words == "next"


def test_a_message_ends_with_a_paragraph_and_the_last_has_the_buttons(office, send):
    posts = send(EMPLOYEE, LONG)
    assert all(post.words.strip().startswith("Topic") for post in posts)
    assert [post.buttons for post in posts] == [[]] * (len(posts) - 1) + [["Help"]]


@pytest.mark.parametrize("fault", ["lose_reply", "break_down", "rate_limit"])
@pytest.mark.parametrize("after", [0, 1, 3])
def test_trouble_at_any_part_loses_and_doubles_nothing(office, send, monkeypatch, fault, after):
    def show(client, post, part, message, show=posting.show):
        if len(office.slack.called("chat.postMessage")) == after:
            getattr(office.slack, fault)("chat.postMessage")
        return show(client, post, part, message)

    monkeypatch.setattr(posting, "show", show)
    send(EMPLOYEE, LONG, "next")
    office.advance(minutes=2, every=timedelta(seconds=10))
    assert topics(office.posts(EMPLOYEE)) == TOPICS
    assert office.posts(EMPLOYEE)[-1].words == "next"


def redraw_as(office, notice):
    with office.steward.write() as tx:
        tx.session.exec(update(Post).values(content=stored(notice)))
        outbox.redraw_where(tx, Post.id > 0)
    office.work()
    return office.posts(EMPLOYEE)


def test_a_long_post_that_shrinks_shows_nothing_old(office, send):
    count = len(send(EMPLOYEE, LONG))
    assert [post.words for post in redraw_as(office, Notice("Settled."))] == ["…"] * (count - 1) + ["Settled."]


def test_a_post_that_outgrows_its_message_says_so_and_keeps_its_buttons(office, send):
    send(EMPLOYEE, "short")
    [post] = redraw_as(office, LONG)
    assert "There is more than fits here." in post.words
    assert post.buttons == ["Help"]


def test_a_long_answer_to_a_command_is_cut_and_not_lost(office, canteen):
    with office.steward.read() as tx:
        message = parts.one_message(people.neutral_reader(tx), LONG)
    assert "There is more than fits here." in [node.get("text") for node in nodes(message["blocks"])]


def test_more_rows_than_a_message_holds_go_on_in_the_next(office, send):
    posts = send(EMPLOYEE, Notice("List", lines=[Line(topic, LONG.buttons) for topic in TOPICS]))
    assert topics(posts) == TOPICS


def test_a_reply_under_any_part_of_a_ticket_is_passed_on(office):
    office.say(EMPLOYEE, "I need to talk to a person. " + "請保持廚房整潔。" * 340)
    first, second = (post for post in office.posts(HELP) if not post.thread_ts)
    for post, words in ((first, "We are on it"), (second, "Nearly there")):
        office.say(ADMIN, words, channel=HELP, thread=post.ts)
        assert words in office.posts(EMPLOYEE).words
