"""Shows that Steward is working on a message: by Slack's status line, and by a reaction.

The status line lapses after two minutes, and at any post in its thread. The reaction stays until the work is done.
"""

import warnings
from collections.abc import Iterable

from bot.slack.client import BAD_TOKEN, CALL_FAILED, Client, SlackFailure, hurried
from models.outbox import Post

STATUS, REACTION = "status", "reaction"
TAKEN_OFF_BY = {STATUS: "assistant.threads.setStatus", REACTION: "reactions.remove"}
EMOJI = "eyes"


def maybe_on(post: Post) -> set[str]:
    """Return the marks that Slack may be showing. After a try that left no record, that is all of them."""
    return set(post.content.get("marks", TAKEN_OFF_BY)) if post.tried_at and post.content else set()


def put_on(client: Client, post: Post, status: str) -> set[str]:
    """Try each mark once, and return those that may have come on."""
    # Slack takes reactions off more slowly than it puts them on, so in a rush they would pile up.
    wanted = [mark for mark, method in TAKEN_OFF_BY.items() if post.content and not client.pause_of(method)]
    failures = _set(client, post, wanted, status)
    return {mark for mark in wanted if mark not in failures or failures[mark].unclear}


def take_off(client: Client, post: Post) -> SlackFailure | None:
    """Take the marks off. Return a failure if that must be tried again."""
    failures = _set(client, post, [mark for mark in TAKEN_OFF_BY if mark in maybe_on(post)], "").values()
    return next((failure for failure in failures if failure.is_temporary or failure.code in BAD_TOKEN), None)


def _set(client: Client, post: Post, marks: Iterable[str], status: str) -> dict[str, SlackFailure]:
    """Put these marks on, or with no status take them off. Return why each one that failed did."""
    client, failures = hurried(client), {}
    for mark in marks:
        channel, ts = post.content["channel"], post.content["ts"]
        try:
            if mark == STATUS:  # outside a thread, it hangs on the message itself
                # Its successor, `agents.sessions.setStatus`, takes only an app that is declared as an agent.
                warnings.filterwarnings("ignore", "assistant.threads.setStatus is deprecated")
                client.assistant_threads_setStatus(channel_id=channel, thread_ts=post.thread_ts or ts, status=status)
            else:
                react = client.reactions_add if status else client.reactions_remove
                react(channel=channel, timestamp=ts, name=EMOJI)
        except CALL_FAILED as error:
            failures[mark] = SlackFailure.of(error)
    return failures
