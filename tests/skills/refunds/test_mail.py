"""The notice to the customer, on a real SMTP server."""

import ssl
from contextlib import closing
from datetime import timedelta

import pytest

from bot.cli.wiring import service_problems, skill_faults
from bot.config.problems import SetupError
from bot.playground.mailbox import Mailbox
from bot.playground.sample import ADMIN, EMPLOYEE, HELP, LEAD
from bot.playground.shop import Order
from bot.skills.refunds import smtp
from bot.testing.office import UNDO
from tests.servers import make_certificate
from tests.skills.refunds.steps import FLASK, credit, pay
from tests.workflow.steps import Crash, states

SAM, SORRY = "sam.sample@example.org", "Sorry about the lid."
PAID = "We have refunded $40.00 on your order SO-1042."


@pytest.fixture
def office(office):
    return office.open(mail=office.mailbox.settings)


def ask(office, notice=SORRY, order=FLASK):
    """Ask for a refund and confirm it. Return the lead's card."""
    office.confirm(office.ask(EMPLOYEE, "make it up to them", pay("refund_order", order, "40", notice=notice)))
    return office.cards(LEAD)[-1]


def refund(office, *details):
    office.approve(LEAD, ask(office, *details))
    office.sweep()


def problems(office):
    return [problem.mend for problem in service_problems(office.steward)]


def test_the_mail_is_what_the_card_showed_and_goes_once_after_the_money(office):
    card = ask(office)
    office.advance(minutes=10)
    assert office.mailbox.mails == []
    office.approve(LEAD, card)
    office.advance(hours=1, every=timedelta(minutes=20))
    [mail] = office.mailbox.mails
    assert mail.text.startswith(f"{SORRY}\n\n{PAID}")
    assert mail.text.strip() in card.words
    assert (mail.recipients, mail.message["To"], mail.message["Subject"]) == ([SAM], SAM, "Your refund")
    assert office.posts(HELP) == []


def test_an_edit_of_the_amount_must_be_made_in_the_words_too(office):
    card = ask(office, "Your $40 is on its way.")
    assert list(office.edit(LEAD, card, amount="30")) == ["notice"]
    assert office.edit(LEAD, card, amount="30", notice="Your $30 is on its way.") == {}
    office.sweep()
    assert office.mailbox.mails[0].text.startswith("Your $30 is on its way.\n\nWe have refunded $30.00")


def test_an_approver_can_do_without_the_mail(office):
    assert office.edit(LEAD, ask(office), tell_customer=False) == {}
    office.advance(minutes=10)
    assert (office.shop.refunds, office.mailbox.mails) == ([40], [])


def test_work_that_acts_alone_sends_the_template_in_the_language_that_is_set(office):
    office.open(mail={"language": "zh-Hans"})
    office.say(EMPLOYEE, "make it up to them", pay("grant_credit", FLASK, "10", notice="Unread words."))
    office.sweep()
    [mail] = office.mailbox.mails
    assert "Unread" not in mail.text
    assert mail.text.startswith("您好")
    assert "10.00" in mail.text


def test_text_stays_text(office):
    words = (
        "Sorry.\r\nBcc: robin@example.net\r\n\r\n.\r\nFrom here =?utf-8?q?x?= {amount} <b>Grüße</b>, 谢谢" + "y" * 1200
    )
    refund(office, words)
    [mail] = office.mailbox.mails
    assert mail.text.startswith(words.replace("\r\n", "\n"))
    assert (mail.recipients, mail.message["Bcc"]) == ([SAM], None)


@pytest.mark.parametrize("address", [None, "a@example.org, b@example.org", "a@example.org\r\nBcc: b@example.org"])
def test_an_order_without_one_plain_address_is_paid_and_its_card_says_that_nobody_is_told(office, address):
    office.shop.add(Order("SO-7", "Mug", "50.00", email=address))
    refund(office, SORRY, "SO-7")
    assert "no usable address" in office.posts(LEAD).words
    assert (office.shop.refunds, office.mailbox.mails) == ([40], [])


def test_an_address_in_another_script_is_reached(office):
    office.shop.add(Order("SO-7", "Mug", "50.00", email="zoë@bücher.example"))
    refund(office, SORRY, "SO-7")
    assert office.mailbox.mails[0].recipients == ["zoë@xn--bcher-kva.example"]


def test_an_address_that_changes_after_the_yes_needs_a_new_one(office):
    card = ask(office)
    office.shop.add(Order(FLASK, "Blue flask", "129.00", email="robin@example.net"))
    office.approve(LEAD, card)
    assert (states(office), office.shop.refunds) == (["AWAIT_APPROVAL"], [])


def test_nothing_is_sent_for_a_payment_that_was_refused_or_a_credit_that_was_undone_first(office):
    office.undo(EMPLOYEE, *credit(office, 10).having(UNDO))
    office.shop.failures["POST"] = 422
    refund(office)
    office.advance(minutes=10)
    assert (states(office), office.mailbox.mails) == (["UNDONE", "FAILED"], [])


def test_the_notice_waits_for_a_person_who_checks_an_unknown_payment(office):
    office.shop.failures["POST"] = 503
    refund(office)
    office.advance(minutes=12, every=timedelta(minutes=1))
    assert office.mailbox.mails == []
    office.press(ADMIN, office.posts(HELP)[0], "It went through")
    office.advance(minutes=5)
    assert len(office.mailbox.mails) == 1


@pytest.mark.parametrize("step", ["refusal", "data_refusal"])
def test_a_mail_that_is_put_off_is_tried_again(office, step):
    setattr(office.mailbox, step, "451 Later")
    refund(office)
    setattr(office.mailbox, step, None)
    office.advance(seconds=10)
    assert (len(office.mailbox.mails), office.posts(HELP)) == (1, [])


@pytest.mark.parametrize(("refusal", "hours"), [("451 Later", 6), ("550 No such user", 0)])
def test_a_mail_that_keeps_failing_goes_to_a_person_and_the_refund_stands(office, refusal, hours):
    office.mailbox.refusal = refusal
    refund(office)
    office.advance(hours=hours, every=timedelta(hours=1))
    for post in (office.posts(HELP)[0], office.posts(EMPLOYEE)[-1]):
        assert [fact for fact in (refusal, SAM, SORRY, PAID) if fact not in post.words] == []
    assert states(office) == ["SUCCEEDED"]


def test_a_mail_with_no_clear_end_is_not_sent_again(office):
    office.mailbox.lose_replies = 1
    refund(office)
    office.advance(minutes=20, every=timedelta(minutes=5))
    assert len(office.mailbox.mails) == 1
    assert "may or may not have gone out" in office.posts(HELP).words


def test_nor_is_one_that_a_crash_cut_short(office, monkeypatch):
    def send_and_crash(*arguments, send=smtp.send):
        send(*arguments)
        raise Crash

    monkeypatch.setattr(smtp, "send", send_and_crash)
    with pytest.raises(Crash):
        refund(office)
    monkeypatch.undo()
    office.restart().advance(minutes=1)
    assert len(office.mailbox.mails) == 1
    assert "may or may not have gone out" in office.posts(HELP).words


@pytest.mark.parametrize("security", ["starttls", "tls"])
def test_the_certificate_and_the_password_are_checked(office, security):
    certificate, context = make_certificate(office.folder), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, office.folder / "key.pem")
    with closing(Mailbox(security, context, user="steward", password="sample")) as mailbox:
        refund(office.open({"SMTP_PASSWORD": "wrong"}, mail=mailbox.settings))
        assert "certificate is not trusted" in problems(office)[0]
        assert problems(office.open(mail={"ca_file": str(certificate)})) == [
            "The mail server refused the user or the password."
        ]
        assert problems(office.open(mailbox.env)) == []
        assert mailbox.mails == []
        office.advance(seconds=10)
        assert len(mailbox.mails) == 1


def test_a_server_that_offers_no_encryption_gets_nothing(office):
    refund(office.open(mail={"security": "starttls"}))
    assert office.mailbox.mails == []
    assert "does not offer the encryption" in problems(office)[0]


def test_mistakes_in_the_settings_are_named(office):
    mistakes = [
        ({"from": "Support"}, "write one address"),
        ({"form": "a@example.com"}, "did you mean `from`"),
        ({"user": "steward"}, "both `user` and `password_env`"),
        ({"host": "smtp.example.com", "user": "steward", "password_env": "UNSET"}, "sent unencrypted"),
    ]
    for change, mend in mistakes:
        with pytest.raises(SetupError, match=mend):
            office.configure(mail=None).open(mail=office.mailbox.settings | change)
    office.configure(mail=None).open(mail=office.mailbox.settings | {"user": "steward", "password_env": "UNSET"})
    assert "UNSET is not set" in skill_faults(office.steward)[0].mend
