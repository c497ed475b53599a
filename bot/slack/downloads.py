"""Downloads an attached file. The bot's token is sent to Slack's file host, and nowhere else."""

import time

import httpx2

from bot.runtime.chat import Unavailable
from bot.slack.client import Client

DOWNLOAD_SECONDS = 5
FILE_HOSTS = {"slack.com": "files.slack.com", "slack-gov.com": "files.slack-gov.com"}  # by the API's host


def download(client: Client, url: str, most_bytes: int) -> bytes:
    headers, data = {"Authorization": f"Bearer {client.token}"}, bytearray()
    deadline = time.monotonic() + DOWNLOAD_SECONDS
    try:
        # No redirect is followed, so that the token goes nowhere else.
        with httpx2.stream("GET", _own(client, url), headers=headers, timeout=DOWNLOAD_SECONDS) as response:
            _check(response)
            for chunk in response.iter_bytes():
                data += chunk
                if len(data) > most_bytes:
                    raise Unavailable(f"it is larger than {most_bytes / 1e6:g} MB")
                if time.monotonic() > deadline:
                    raise Unavailable("Slack was too slow to give it")
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise Unavailable(f"Slack did not give it ({type(error).__name__})") from error
    return bytes(data)


def _own(client: Client, url: str) -> httpx2.URL:
    """Return the address if it is a file's on Slack's file host, or on the server that stands in for Slack."""
    api, address = httpx2.URL(client.base_url), httpx2.URL(url)
    home = (api.scheme, FILE_HOSTS.get(api.host, api.host), api.port)
    if (address.scheme, address.host, address.port) != home or not address.path.startswith("/files-"):
        raise Unavailable("it is not kept in Slack")
    return address


def _check(response: httpx2.Response) -> None:
    """Raise unless the response is the file. Without the scope, Slack answers with its sign-in page."""
    is_page = response.is_success and response.headers.get("content-type", "").startswith("text/html")
    if is_page or response.is_redirect or response.status_code in (401, 403):
        raise Unavailable("Slack refused it; Steward's Slack app may lack the files:read scope, which an admin can add")
    if not response.is_success:
        raise Unavailable(f"Slack did not give it (HTTP {response.status_code})")
