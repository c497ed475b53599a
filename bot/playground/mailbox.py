"""A real SMTP server on loopback, for the demo and the tests. It keeps what it is sent, and fails on demand."""

from __future__ import annotations

import asyncio
import email.policy
import socket
import ssl
import threading
from dataclasses import dataclass
from email.message import EmailMessage
from email.parser import BytesParser
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from aiosmtpd.smtp import SMTP, AuthResult, Envelope, LoginPassword, Session

HOST = "127.0.0.1"
SENDER = "support@example.com"
PASSWORD_ENV = "SMTP_PASSWORD"


@dataclass(frozen=True)
class Mail:
    sender: str  # these two are the envelope's, which decides where a mail goes
    recipients: list[str]
    message: EmailMessage

    @property
    def text(self) -> str:
        """The plain-text part, with Python's line ends."""
        part = self.message.get_body(("plain",))
        return str(part.get_content()).replace("\r\n", "\n") if part else ""


class Mailbox:
    """Serves from the moment it is made until `close`, and passes nothing on.

    `starttls` and `tls` need the server's `context`. With a `user`, it takes mail only from one who has signed in.
    """

    def __init__(
        self,
        security: Literal["none", "starttls", "tls"] = "none",
        context: ssl.SSLContext | None = None,
        *,
        user: str | None = None,
        password: str = "",
    ) -> None:
        if (security == "none") != (context is None):
            raise ValueError("a context goes with the security starttls or tls, and only with those")
        self.mails: list[Mail] = []
        self.refusal: str | None = None  # the answer to every recipient, such as "451 Later"
        self.data_refusal: str | None = None  # the answer after the body
        self.lose_replies = 0  # this many mails are kept, and the line is dropped before the answer
        self._security, self._context, self._user, self._password = security, context, user, password
        self._connections: list[SMTP] = []
        listener = socket.create_server((HOST, 0))
        self.port: int = listener.getsockname()[1]
        self._loop, self._closing = asyncio.new_event_loop(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, args=(listener,), name=f"mailbox-{self.port}", daemon=True)
        self._thread.start()

    @property
    def settings(self) -> dict[str, Any]:
        """The `mail` section of `steward.yml` that sends here."""
        sign_in = {"user": self._user, "password_env": PASSWORD_ENV} if self._user else {}
        return {"host": HOST, "port": self.port, "security": self._security, "from": SENDER, **sign_in}

    @property
    def env(self) -> dict[str, str]:
        """The environment variables that go with `settings`."""
        return {PASSWORD_ENV: self._password} if self._user else {}

    def close(self) -> None:
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._closing.set)
            self._thread.join()

    def _run(self, listener: socket.socket) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listener))

    async def _serve(self, listener: socket.socket) -> None:
        # aiosmtpd's own Controller cannot take a free port.
        context = self._context if self._security == "tls" else None
        server = await self._loop.create_server(self._connect, sock=listener, ssl=context)
        await self._closing.wait()
        server.close()
        for connection in self._connections:
            _hang_up(connection)

    def _connect(self) -> SMTP:
        from aiosmtpd.smtp import SMTP

        upgrades = self._security == "starttls"
        connection = SMTP(
            self,
            hostname="mailbox.example",
            enable_SMTPUTF8=True,
            tls_context=self._context if upgrades else None,
            require_starttls=upgrades,
            auth_require_tls=upgrades,  # aiosmtpd counts only STARTTLS as TLS
            authenticator=self._sign_in,
            loop=self._loop,
        )
        self._connections.append(connection)
        return connection

    def _sign_in(
        self, _server: SMTP, _session: Session, _mail: Envelope, _how: str, given: LoginPassword
    ) -> AuthResult:
        from aiosmtpd.smtp import AuthResult

        known = self._user is not None and tuple(given) == (self._user.encode(), self._password.encode())
        return AuthResult(success=known, handled=False)

    # aiosmtpd finds these hooks by their names.

    async def handle_MAIL(self, _: SMTP, session: Session, mail: Envelope, sender: str, _options: object) -> str:  # noqa: N802
        if self._user and not session.authenticated:
            return "530 5.7.0 Authentication required"
        mail.mail_from = sender
        return "250 OK"

    async def handle_RCPT(self, _: SMTP, _session: Session, mail: Envelope, recipient: str, _options: object) -> str:  # noqa: N802
        if self.refusal:
            return self.refusal
        mail.rcpt_tos.append(recipient)
        return "250 OK"

    async def handle_DATA(self, connection: SMTP, _session: Session, mail: Envelope) -> str:  # noqa: N802
        if self.data_refusal:
            return self.data_refusal
        message = BytesParser(EmailMessage, policy=email.policy.default).parsebytes(mail.original_content or b"")
        self.mails.append(Mail(mail.mail_from or "", list(mail.rcpt_tos), message))
        if self.lose_replies:
            self.lose_replies -= 1
            _hang_up(connection)
        return "250 OK"


def _hang_up(connection: SMTP) -> None:
    if isinstance(connection.transport, asyncio.Transport):
        connection.transport.abort()
