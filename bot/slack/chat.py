"""Reads threads and files from Slack. It implements `bot.runtime.chat.Chat`."""

from decimal import Decimal
from itertools import islice

from bot.runtime.chat import Thread, ThreadMessage, Unavailable
from bot.slack.attachments import attachments_of, text_of
from bot.slack.client import CALL_FAILED, Client, Json, SlackFailure, hurried

PAGE, MOST_PAGES = 200, 5
WRITTEN_SUBTYPES = (None, "file_share", "thread_broadcast", "bot_message", "me_message")


class SlackChat:
    def __init__(self, client: Client) -> None:
        self._client = hurried(client)

    def thread(self, channel: str, thread_ts: str, *, after: str, before: str) -> Thread:
        try:
            reply = self._client.conversations_replies(
                channel=channel, ts=thread_ts, oldest=after, latest=before, limit=PAGE
            )
            pages = [(page["messages"], page.get("has_more")) for page in islice(reply, MOST_PAGES)]
        except CALL_FAILED as error:
            if (code := SlackFailure.of(error).code) == "missing_scope":
                raise Unavailable("an admin must give Steward's Slack app its history scopes") from error
            raise Unavailable(f"Slack did not give it ({code})") from error
        by_ts = {message["ts"]: message for messages, _ in pages for message in messages}  # each page has the first
        within = [message for ts, message in by_ts.items() if Decimal(after) < Decimal(ts) < Decimal(before)]
        return Thread([_read(one) for one in within if one.get("subtype") in WRITTEN_SUBTYPES], not pages[-1][1])

    def download(self, url: str, most_bytes: int) -> bytes:
        from bot.slack.downloads import download  # its HTTP client is slow to import, and most commands never need it

        return download(self._client, url, most_bytes)

    def channel_name(self, channel: str) -> str | None:
        try:
            return self._client.conversations_info(channel=channel)["channel"].get("name") or None
        except CALL_FAILED:
            return None


def _read(message: Json) -> ThreadMessage:
    name = message.get("username") or (message.get("bot_profile") or {}).get("name") or ""
    attachments = attachments_of(message, with_previews=True)
    return ThreadMessage(message["ts"], message.get("user") or "", name, text_of(message), attachments)
