"""The checks that `steward doctor` makes in Slack. They post nothing, and need only the manifest's scopes."""

from collections.abc import Iterable, Iterator, Mapping

from slack_sdk import WebClient

from bot.config.problems import Problem
from bot.config.references import named_channels, named_people
from bot.config.schema import Config
from bot.config.terms import Settings
from bot.contract.refusals import DirectoryDown
from bot.runtime.directory import Membership
from bot.slack.client import CALL_FAILED, Json, SlackFailure, connect
from bot.slack.directory import SlackDirectory
from bot.slack.manifest import needed_scopes

ARCHIVED = ("channel_archive", "group_archive")
CHANNEL_ADVICE = {
    "channel_not_found": "cannot be found; check the ID, and if it is private, type `/invite @Steward` there",
    "not_in_channel": "does not have Steward in it; type `/invite @Steward` there, or unarchive it first",
    "is_archived": "is archived; unarchive it, or name another channel",
}
PERSON_ADVICE = {
    Membership.GONE: "is unknown to Slack, or deactivated; check the ID, or name someone else",
    Membership.OUTSIDER: "is a bot, or belongs to another workspace; name a full member",
    Membership.GUEST: "is a guest; name a full member, or set `allow_guests: true`",
}


def token_problems(env: Mapping[str, str]) -> Iterator[Problem]:
    client = connect(env)
    try:
        identity = client.auth_test()
    except CALL_FAILED as error:
        yield _token_problem(error, "SLACK_BOT_TOKEN", "copy the Bot User OAuth Token from OAuth & Permissions")
        return
    if not identity.get("bot_id"):
        yield Problem((), "SLACK_BOT_TOKEN is not a bot's; copy the Bot User OAuth Token (xoxb-…)")
    granted = {name.lower(): value for name, value in identity.headers.items()}.get("x-oauth-scopes")
    if granted is None:
        yield Problem((), "Slack did not list the token's scopes; compare them with manifest.yml", warning=True)
    elif missing := sorted(needed_scopes() - {scope.strip() for scope in str(granted).split(",")}):
        yield Problem((), f"the app lacks {', '.join(missing)}; paste manifest.yml under App Manifest, and reinstall")
    if app_token := env.get("SLACK_APP_TOKEN"):
        try:
            client.apps_connections_open(app_token=app_token)
        except CALL_FAILED as error:
            yield _token_problem(error, "SLACK_APP_TOKEN", "under Basic Information, make one with connections:write")


def channel_problems(env: Mapping[str, str], config: Config) -> Iterator[Problem]:
    client = connect(env)
    for key, channel in named_channels(config):
        if code := _channel_error(client, channel):
            yield Problem(key, f"{channel} {CHANNEL_ADVICE.get(code, f'could not be checked ({code}); try again')}")


def handoff_problems(env: Mapping[str, str], config: Config) -> Iterator[Problem]:
    """Warn if the hand-off channel is public. Steward's scopes let Slack describe only public channels."""
    if not (channel := config.handoff_channel):
        return
    try:
        if connect(env).conversations_info(channel=channel)["channel"].get("is_private"):
            return
        finding = f"{channel} is public, so any member can read its tickets; make it private"
    except CALL_FAILED as error:
        if (code := SlackFailure.of(error).code) in ("missing_scope", "channel_not_found"):
            return
        finding = f"cannot tell whether {channel} is public ({code}); see that it is private, as tickets quote people"
    yield Problem(("handoff_channel",), finding, warning=True)


def people_problems(env: Mapping[str, str], config: Config, sections: Iterable[Settings]) -> Iterator[Problem]:
    directory = SlackDirectory(connect(env))
    for key, user_id in named_people(config, sections):
        try:
            membership = directory.profile(user_id).membership
        except DirectoryDown as error:
            yield Problem(key, f"{user_id} could not be checked ({error}); try again")
            continue
        if membership in PERSON_ADVICE and not (membership is Membership.GUEST and config.allow_guests):
            yield Problem(key, f"{user_id} {PERSON_ADVICE[membership]}")


def _channel_error(client: WebClient, channel: str) -> str | None:
    """Return Slack's error code for why Steward could not post in a channel, or None if it could."""
    try:
        # `conversations.info` needs another scope for a private channel. An archived one's last message says so.
        newest: list[Json] = client.conversations_history(channel=channel, limit=1)["messages"]
        return "is_archived" if any(message.get("subtype") in ARCHIVED for message in newest) else None
    except CALL_FAILED as error:
        code = SlackFailure.of(error).code
        return None if code == "missing_scope" else code


def _token_problem(error: Exception, variable: str, advice: str) -> Problem:
    failure = SlackFailure.of(error)
    if failure.is_temporary:
        return Problem((), f"Slack did not answer ({failure.code}); check the network, and SLACK_API_URL if it is set")
    return Problem((), f"Slack refused {variable} ({failure.code}); {advice}")
