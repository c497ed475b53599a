"""One request from Slack, such as a click, a command or a submitted form, and the ways to answer its sender."""

import json
import logging
import re
import threading
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property

from slack_sdk.errors import SlackApiError
from slack_sdk.webhook import WebhookClient

from bot.contract.actors import Actor
from bot.contract.forms import Form
from bot.contract.notices import Notice
from bot.contract.refusals import DirectoryDown, Failure, Refusal
from bot.locale import Reader, t
from bot.messaging.outbox import Address
from bot.runtime import people
from bot.runtime.steward import Steward
from bot.slack import home
from bot.slack.client import TIMEOUT_SECONDS, Client, Json, SlackFailure, hurried
from bot.slack.render import modals, parts
from bot.workflow import memberships

ACK_WAIT_SECONDS, LIST_WAIT_SECONDS = 1.5, 0.9  # one request may wait for both
ERROR_CODE = re.compile(r'(?:\{"ok": ?false, ?"error": ?")?([a-z_]{1,60})(?:"|$)')  # alone, or in JSON

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Interaction:
    steward: Steward
    client: Client
    body: Json
    user_id: str

    def admit(self) -> Actor:
        """Return the sender as an actor, or raise `Refusal` if Steward does not serve them.

        What they may do can depend on a user group, so an old list of its members is asked for again.
        """
        if memberships.old_usergroups(self.steward):
            _call_without_blocking_ack(lambda: memberships.refresh_old_usergroups(self.steward), LIST_WAIT_SECONDS)
        return people.admit(self.steward, self.user_id)

    @property
    def value(self) -> str:
        """The value of the pressed button."""
        return str(self.body["actions"][0]["value"])

    @property
    def pressed_at(self) -> datetime:
        return datetime.fromtimestamp(float(self.body["actions"][0]["action_ts"]), UTC)

    @property
    def container(self) -> Json:
        return dict(self.body.get("container", {}))

    @property
    def view(self) -> Json:
        return dict(self.body.get("view", {}))

    @cached_property
    def metadata(self) -> Json:
        return dict(json.loads(self.view.get("private_metadata") or "{}"))

    @property
    def is_from_home(self) -> bool:
        return self.view.get("type") == "home" or bool(self.metadata.get("home"))

    @property
    def is_in_channel(self) -> bool:
        return not self.container.get("channel_id", "D").startswith("D")

    @property
    def is_ephemeral(self) -> bool:
        return bool(self.container.get("is_ephemeral"))

    @property
    def thread_ts(self) -> str | None:
        return self.container.get("thread_ts") or dict(self.body.get("message", {})).get("thread_ts")

    @property
    def place(self) -> Address:
        """Where a lasting answer goes: the button's thread, or else the person's direct messages."""
        if not self.is_in_channel:
            return Address(self.user_id, self.thread_ts)
        if self.thread_ts and not self.is_ephemeral:
            return Address(self.container["channel_id"], self.thread_ts, self.user_id)
        return Address(self.user_id)

    def draw(self, build: Callable[[Reader], Json]) -> Json:
        """Call `build` with a reader for the sender's language and time zone, and return its Block Kit."""
        with self.steward.read() as tx:
            return build(people.reader(tx, people.actor(tx, self.user_id)))

    def private_message(self, notice: Notice) -> Json:
        return {"response_type": "ephemeral", **self.draw(lambda reader: parts.one_message(reader, notice))}

    def tell(self, notice: Notice) -> None:
        """Show a notice to the sender alone. It never replaces the message that was clicked."""
        _call_without_blocking_ack(lambda: self._tell(notice))

    @property
    def home_from(self) -> int:
        """The position of the first card on the page of App Home that this came from."""
        return int(self.metadata.get(home.FIRST, 0))

    def turn_home_to(self, first: int) -> None:
        """Have App Home begin at this card when it is drawn again, as it is after every click there."""
        self.metadata[home.FIRST] = first

    def open(self, form: Form | modals.Checklist, callback_id: str, metadata: Json) -> None:
        metadata = {**metadata, "home": self.is_from_home, home.FIRST: self.home_from}
        self._show_modal(self.draw(lambda reader: modals.modal(reader, form, callback_id, metadata)))

    def open_when_ready(self, make: Callable[[], Form], callback_id: str, metadata: Json) -> None:
        """Open a form that may take longer to make than Slack allows. Until then, a dialog keeps its place."""
        waiting = self.draw(lambda reader: modals.dialog(reader, Notice(t("One moment, please."))))
        view_id = hurried(self.client).views_open(trigger_id=self.body["trigger_id"], view=waiting)["view"]["id"]

        def fill_in() -> None:
            try:
                form = make()
                view = self.draw(lambda reader: modals.modal(reader, form, callback_id, metadata))
            except Exception as error:  # the ack has gone, so the app's own handler cannot answer
                if not isinstance(error, Refusal):
                    log.exception("could not make a form")
                notice = as_refusal(error).notice
                view = self.draw(lambda reader: modals.dialog(reader, notice))
            self.client.views_update(view_id=view_id, view=view)

        _call_without_blocking_ack(fill_in)

    def publish_home(self) -> None:
        _call_without_blocking_ack(lambda: home.publish(self.steward, self.client, self.user_id, self.home_from))

    def refresh_home(self) -> None:
        """If this came from App Home, redraw it, and again when its work has been done."""
        if self.is_from_home:
            home.watch(self.steward, self.user_id, self.home_from)
            self.publish_home()

    def _tell(self, notice: Notice) -> None:
        if "response_url" not in self.body:
            self._show_modal(self.draw(lambda reader: modals.dialog(reader, notice)))
        elif self.thread_ts and self.container:  # a response URL would answer outside the thread, unseen
            message = self.draw(lambda reader: parts.one_message(reader, notice))
            channel = self.container["channel_id"]
            self.client.chat_postEphemeral(channel=channel, user=self.user_id, thread_ts=self.thread_ts, **message)
        else:
            hook = WebhookClient(self.body["response_url"], timeout=TIMEOUT_SECONDS, retry_handlers=[])
            answer = hook.send_dict({**self.private_message(notice), "replace_original": False})
            code = found[1] if (found := ERROR_CODE.match(answer.body or "")) else f"http_{answer.status_code}"
            if answer.status_code != 200 or code not in ("ok", "http_200"):
                log.warning("Slack's response URL failed: %s", code)

    def _show_modal(self, view: Json) -> None:
        if self.view.get("type") == "modal":
            hurried(self.client).views_update(view_id=self.view["id"], view=view)
        else:
            hurried(self.client).views_open(trigger_id=self.body["trigger_id"], view=view)


def as_refusal(error: Exception) -> Refusal:
    """Return what the sender is told of an error."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, Failure):
        return Refusal(error.reason)
    if isinstance(error, DirectoryDown):
        return Refusal(t("Slack could not tell Steward who you are just now. Please try again in a moment."))
    if isinstance(error, SlackApiError) and SlackFailure.of(error).code == "expired_trigger_id":
        return Refusal(t("Steward was too busy to open the form in time. Please try again."))
    return Refusal(t("Something went wrong. Please try again, and tell an admin if it keeps happening."))


def _call_without_blocking_ack(call: Callable[[], None], seconds: float = ACK_WAIT_SECONDS) -> None:
    """Make a call in a thread, and wait only briefly for it. If Slack is slow, it finishes after the ack."""

    def run() -> None:
        try:
            call()
        except Exception:
            log.exception("could not answer in Slack")

    thread = threading.Thread(target=run, name="answer", daemon=True)
    thread.start()
    thread.join(seconds)
