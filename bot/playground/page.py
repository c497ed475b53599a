"""Serves the playground's page, and turns what is done on it into actions in the Slack stand-in."""

import hmac
import json
import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from importlib.resources import files

from bot.locale.catalogue import Language
from bot.playground.actions import Actions
from bot.playground.coder import SampleCoder
from bot.playground.events import NotAcknowledged
from bot.playground.loopback import Loopback, Request, Response
from bot.playground.mailbox import Mail, Mailbox
from bot.playground.room_calendar import SampleCalendar
from bot.playground.surfaces import BOT_USER, Json, Message, View
from bot.playground.workspace import SlackError, Workspace

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


@dataclass(frozen=True)
class Tour:
    """What the page offers a visitor: the office's details, suggestions, and the sample agents."""

    timezone: str
    model: str | None  # None when only the router answers
    suggestions: Mapping[Language, Mapping[str, Sequence[str]]]  # what to type, by language and person
    run_script: Callable[[], None] = lambda: None  # has a sample script ask for decisions
    speak: Callable[[str, Language], None] = lambda user, language: None  # has Steward speak it to that person
    coder: SampleCoder | None = None
    calendar: SampleCalendar | None = None
    mailbox: Mailbox | None = None  # what customers are sent
    support: str | None = None  # the channel with their complaints


class Page:
    def __init__(
        self, workspace: Workspace, actions: Actions, skip: Callable[[timedelta], None], tour: Tour, port: int = 0
    ) -> None:
        self._workspace = workspace
        self._actions = actions
        self._skip = skip
        self._tour = tour
        self._language: Language = "en"
        self._token = secrets.token_urlsafe()
        self._files = {file.name: file for file in files("bot.playground").joinpath("static").iterdir()}
        self._server = Loopback(self._answer, port)
        self.url = self._server.url

    def close(self) -> None:
        self._server.close()

    def _answer(self, request: Request) -> Response:
        # Another site can reach loopback through the visitor's browser, by its own name too (DNS rebinding).
        host = request.headers.get("host", "")
        own_host = host.partition(":")[0] in ("127.0.0.1", "localhost")
        if not own_host or request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return Response.json({"error": "The playground answers only its own page."}, 403)
        if not request.path.startswith("/api/"):
            return self._file(request.path.removeprefix("/") or "index.html")
        if not hmac.compare_digest(request.headers.get("x-playground-token", "").encode(), self._token.encode()):
            return Response.json({"error": "This page is from an earlier start. Reload it."}, 403)
        name = request.path.removeprefix("/api/")
        if name == "state":
            return Response.json(self._state(), headers=_HEADERS)
        if request.method != "POST":
            return Response.json({"error": "An action needs POST."}, 405)
        try:
            return Response.json(self._act(name, json.loads(request.body)) or {})
        except NotAcknowledged as error:
            return Response.json({"error": str(error)}, 502)
        except (LookupError, RecursionError, SlackError, TypeError, ValueError) as error:
            return Response.json({"error": f"That could not be done: {error}"}, 400)

    def _file(self, name: str) -> Response:
        if name not in self._files:
            return Response(b"Not found", 404)
        body = self._files[name].read_bytes().replace(b"{{token}}", self._token.encode())
        return Response(body, 200, f"{_TYPES[name.rpartition('.')[2]]}; charset=utf-8", _HEADERS)

    def _act(self, name: str, given: Json) -> Json | None:
        user = self._workspace.person(given["user"]).id
        match name:
            case "say" if given["text"].startswith("/"):
                if given["text"].split()[0].lower() != "/steward":
                    raise ValueError("the only slash command here is /steward.")
                if given.get("thread"):
                    raise ValueError("slash commands don't work in threads.")
                self._actions.command(user, "/steward" + given["text"][len("/steward") :], given["channel"])
            case "say":
                self._actions.say(user, given["text"], given["channel"], given.get("thread"), given.get("files", ()))
            case "press":
                surface = self._surface(user, given["surface"])
                self._actions.press(user, surface, given["action"], block_id=given["block"])
            case "shortcut":
                self._actions.shortcut(user, self._message(given["message"]))
            case "submit":
                return {"errors": self._actions.submit(self._form(user), given["entries"])}
            case "suggest":
                return {"options": self._actions.suggest(self._form(user), given["block"], given["typed"])}
            case "close":
                self._actions.close(self._form(user))
            case "home":
                self._actions.open_home(user)
            case "script":
                self._tour.run_script()
            case "coder" if coder := self._tour.coder:
                coder.start()
                return {"approver": coder.approver}
            case "calendar" if calendar := self._tour.calendar:
                calendar.toggle(given["hour"])
            case "language":
                self._speak(given["language"])
            case "skip":
                self._skip(timedelta(hours=2))
            case _:
                raise LookupError(f"there is no action {name}.")
        return None

    def _speak(self, language: Language) -> None:
        if language not in self._tour.suggestions:
            raise LookupError(f"there is no language {language}.")
        for user in self._tour.suggestions[language]:
            self._tour.speak(user, language)
        self._language = language

    def _form(self, user: str) -> View:
        if user not in self._workspace.modals:
            raise LookupError("the form is closed.")
        return self._workspace.modals[user]

    def _surface(self, user: str, key: str) -> Message | View:
        """Return the message with this ts, or the person's view with this id."""
        for view in (self._workspace.modals.get(user), self._workspace.homes.get(user)):
            if view and view.id == key:
                return view
        return self._message(key)

    def _message(self, ts: str) -> Message:
        for message in self._workspace.messages:
            if message.ts == ts:
                return message
        raise LookupError("the message is gone.")

    def _state(self) -> Json:
        """Return the whole workspace, since one visitor plays everyone in it."""
        workspace = self._workspace
        with workspace.lock:
            people = [
                {"id": p.id, "name": p.name, "title": p.title, "tz": p.tz, "direct": workspace.channel(p.id).id}
                for p in workspace.people.values()
                if p.id != BOT_USER and not p.deleted
            ]
            channels = [
                {"id": c.id, "name": c.name, "members": [p["id"] for p in people if c.has(p["id"])]}
                for c in workspace.channels.values()
                if not c.direct_with
            ]
            return {
                "now": int(workspace.clock().timestamp()) // 60 * 60,
                "timezone": self._tour.timezone,
                "model": self._tour.model,
                "language": self._language,
                "suggestions": dict(self._tour.suggestions[self._language]),
                "coder": self._tour.coder and self._tour.coder.shown,
                "calendar": self._tour.calendar and self._tour.calendar.shown(),
                "inbox": [_shown(mail) for mail in self._tour.mailbox.mails] if self._tour.mailbox else [],
                "support": self._tour.support,
                "bot": BOT_USER,
                "people": people,
                "channels": channels,
                "messages": [m.to_slack() | {"channel": m.channel, "only_for": m.only_for} for m in workspace.messages],
                "homes": {user: view.to_slack() for user, view in workspace.homes.items()},
                "modals": {user: view.to_slack() for user, view in workspace.modals.items()},
            }


def _shown(mail: Mail) -> Json:
    return {"from": mail.message["From"], "to": mail.recipients, "subject": mail.message["Subject"], "text": mail.text}
