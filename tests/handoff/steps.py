"""Steps for the tests of tickets, which find the posts that a ticket makes."""

from bot.playground.sample import HELP

RESOLVE = "ticket.resolve"


def tickets(office, place=HELP):
    return office.posts(place).having(RESOLVE)


def thread(office, head):
    return [post.words for post in office.posts() if (post.channel, post.thread_ts) == (head.channel, head.ts)]


def reminders(office, place=HELP):
    return [post for post in office.posts(place) if "unclaimed" in post.words]
