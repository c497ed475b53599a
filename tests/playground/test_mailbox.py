import smtplib
from contextlib import closing
from email.message import EmailMessage

import pytest

from bot.playground.mailbox import Mailbox


@pytest.fixture
def mailbox():
    with closing(Mailbox(user="steward", password="right")) as mailbox:
        yield mailbox


def send(mailbox, password="right"):
    message = EmailMessage()
    message["From"], message["To"], message["Bcc"] = "shop@example.com", "sam@example.org", "hidden@example.org"
    message.set_content("退款\n.\nDone")
    with smtplib.SMTP(mailbox.settings["host"], mailbox.settings["port"], "client.example") as client:
        if password:
            client.login("steward", password)
        client.send_message(message)


def test_a_mail_is_kept_with_its_envelope_even_where_the_reply_is_lost(mailbox):
    mailbox.lose_replies = 1
    with pytest.raises(smtplib.SMTPServerDisconnected):
        send(mailbox)
    send(mailbox)
    kept = (["sam@example.org", "hidden@example.org"], "退款\n.\nDone\n")
    assert [(mail.recipients, mail.text) for mail in mailbox.mails] == [kept, kept]


def test_a_refused_mail_is_not_kept(mailbox):
    with pytest.raises(smtplib.SMTPAuthenticationError):
        send(mailbox, "wrong")
    with pytest.raises(smtplib.SMTPSenderRefused):
        send(mailbox, None)
    mailbox.data_refusal = "554 Spam"
    with pytest.raises(smtplib.SMTPDataError, match="554"):
        send(mailbox)
    mailbox.refusal = "451 Later"
    with pytest.raises(smtplib.SMTPRecipientsRefused, match="451"):
        send(mailbox)
    assert mailbox.mails == []
