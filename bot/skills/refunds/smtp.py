"""Talks to the office's mail server."""

import smtplib
import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP, SMTPUTF8
from email.utils import format_datetime, parseaddr

from bot.sdk import Part, t
from bot.skills.refunds.settings import MailSettings
from models.customer_mails import CustomerMail

ANSWER_SECONDS = 20
LONGEST_ANSWER = 200


class NotSent(Exception):
    """The server has surely not taken the mail."""

    def __init__(self, reason: Part, *, is_final: bool = False) -> None:
        super().__init__()
        self.reason, self.is_final = reason, is_final


@contextmanager
def connect(settings: MailSettings, password: str) -> Iterator[smtplib.SMTP]:
    """Give a connection that is encrypted and signed in as the settings say, or raise `NotSent`."""
    own_name = _in_ascii(parseaddr(settings.sender)[1]).partition("@")[2]  # or else smtplib would ask DNS for one
    with _explained():
        tls = ssl.create_default_context(cafile=settings.ca_file)  # smtplib's own checks no certificate
        if settings.security == "tls":
            server: smtplib.SMTP = smtplib.SMTP_SSL(
                settings.host, settings.port_in_use, own_name, timeout=ANSWER_SECONDS, context=tls
            )
        else:
            server = smtplib.SMTP(settings.host, settings.port_in_use, own_name, ANSWER_SECONDS)
    with closing(server):
        with _explained():
            if settings.security == "starttls":
                server.starttls(context=tls)
            server.ehlo_or_helo_if_needed()
            if settings.user:
                server.login(settings.user, password)
        yield server
        with suppress(OSError):  # the server has the mail, however it says goodbye
            server.quit()


def send(server: smtplib.SMTP, settings: MailSettings, mail: CustomerMail, now: datetime) -> None:
    """Send the mail to its one recipient. After any error but `NotSent`, the server may have it."""
    name, sender = parseaddr(settings.sender)
    sender, recipient = _in_ascii(sender), _in_ascii(mail.recipient)
    is_ascii = f"{sender}{recipient}".isascii()
    message = EmailMessage(SMTP if is_ascii else SMTPUTF8)
    message["From"] = Address(name, *sender.split("@"))
    message["To"] = Address("", *recipient.split("@"))
    message["Subject"], message["Date"] = mail.subject, format_datetime(now)
    message["Message-ID"] = f"<steward-{mail.run_id}@{sender.partition('@')[2]}>"
    message["Auto-Submitted"] = "auto-generated"  # so that no absence notice comes back
    message.set_content(mail.body, cte="quoted-printable")
    try:  # not `send_message`, which would put a ">" before any line that begins with "From"
        server.sendmail(sender, [recipient], message.as_bytes(), [] if is_ascii else ["SMTPUTF8"])
    except smtplib.SMTPRecipientsRefused as error:
        code, answer = error.recipients[recipient]
        raise NotSent(_refused(code, answer), is_final=code >= 500) from error
    except (smtplib.SMTPSenderRefused, smtplib.SMTPDataError) as error:
        if error.smtp_code < 400:  # an answer that means nothing
            raise
        raise NotSent(_refused(error.smtp_code, error.smtp_error)) from error
    except smtplib.SMTPNotSupportedError as error:
        raise NotSent(t("The mail server takes only addresses in ASCII."), is_final=True) from error


@contextmanager
def _explained() -> Iterator[None]:
    """Raise `NotSent`, with the cause, for an error that comes before any mail is offered."""
    try:
        yield
    except ssl.SSLCertVerificationError as error:
        raise NotSent(t("The mail server's certificate is not trusted: {why}", why=error.verify_message)) from error
    except smtplib.SMTPAuthenticationError as error:
        raise NotSent(t("The mail server refused the user or the password.")) from error
    except smtplib.SMTPResponseException as error:
        raise NotSent(_refused(error.smtp_code, error.smtp_error)) from error
    except smtplib.SMTPNotSupportedError as error:
        raise NotSent(t("The mail server does not offer the encryption or the sign-in that is set up.")) from error
    except (OSError, ValueError) as error:
        raise NotSent(t("The mail server could not be reached: {why}", why=str(error)[:LONGEST_ANSWER])) from error


def _refused(code: int, answer: bytes | str) -> Part:
    text = answer.decode(errors="replace") if isinstance(answer, bytes) else answer
    return t("The mail server refused: {answer}", answer=f"{code} {' '.join(text.split())}"[:LONGEST_ANSWER])


def _in_ascii(address: str) -> str:
    """Return the address with its domain as DNS spells it, which every server takes."""
    user, _, domain = address.partition("@")
    with suppress(UnicodeError):
        domain = domain.encode("idna").decode()
    return f"{user}@{domain}"
