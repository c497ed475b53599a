"""The broker over TLS, against a real Redis with a certificate made for the test."""

import ssl
from contextlib import closing

import pytest

from bot.playground.sample import EMPLOYEE
from bot.runtime.steward import Job
from tasks.app import connect, waker
from tests.processes import LiveOffice, wait_until
from tests.servers import TlsRedis

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def broker():
    with TlsRedis() as server:
        yield server


@pytest.mark.parametrize("options", ["", "?ssl_cert_reqs=required", "?ssl_check_hostname=false"])
def test_a_certificate_from_an_unknown_authority_is_refused(broker, options):
    with connect(broker.url + options).connection() as connection, pytest.raises(Exception, match="verify failed"):
        connection.ensure_connection(max_retries=0)


def test_the_log_says_why_a_certificate_was_refused(broker, caplog):
    waker(broker.url)(Job.RECHECK, "")
    assert wait_until(lambda: "self-signed certificate" in caplog.text, "the cause")


def test_a_certificate_for_another_host_is_refused(broker):
    url = f"rediss://localhost:{broker.port}/0?ssl_ca_certs={broker.certificate}"
    with connect(url).connection() as connection, pytest.raises(Exception, match="Hostname mismatch"):
        connection.ensure_connection(max_retries=0)


@pytest.mark.parametrize("word", ["none", "CERT_NONE"])
def test_a_url_that_turns_verifying_off_keeps_working(broker, word):
    with connect(f"{broker.url}?ssl_cert_reqs={word}").connection() as connection:
        assert connection.default_channel.client.ping()
        assert connection.ssl == {"ssl_cert_reqs": ssl.CERT_NONE}


def test_an_office_names_its_own_authority(tmp_path, broker):
    with closing(LiveOffice(tmp_path, broker_url=f"{broker.url}?ssl_ca_certs={broker.certificate}")) as live:
        live.start("run")
        live.actions.say(EMPLOYEE, "what is 6 * 7?")
        assert wait_until(lambda: "42" in live.posts(EMPLOYEE).words, "the answer")
