"""The checks that `steward doctor` makes in Slack. They post nothing, and need only the manifest's scopes."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing

from slack_sdk import WebClient

from bot.config.problems import Problem
from bot.config.references import named_channels, named_people
from bot.config.schema import Config
from bot.config.terms import Settings
from bot.contract.refusals import DirectoryDown
from bot.runtime.directory import Membership
from bot.slack import socket_mode
from bot.slack.client import CALL_FAILED, Json, SlackFailure, connect
from bot.slack.directory import SlackDirectory
from bot.slack.manifest import OPTIONAL_SCOPES, needed_scopes

ADD_SCOPES = "paste manifest.yml under App Manifest, and reinstall"
PAID_ONLY = ("plan_upgrade_required", "paid_teams_only", "paid_only")
ARCHIVED = ("channel_archive", "group_archive")
CHANNEL_ADVICE = {
    "channel_not_found": "cannot be found; check the ID, and if it is private, type `/invite @Steward` there",
    "not_in_channel": "does not have Steward in it; type `/invite @Steward` there, or unarchive it first",
    "is_archived": "is archived; unarchive it, or name another channel",
}
PERSON_ADVICE = {
    Membership.GONE: "is unknown to Slack, or deactivated; check the ID, or name someone else",
    Membership.OUTSIDER: "is a bot, or belongs to another organisation; name a full member",
    Membership.GUEST: "is a guest; name a full member, or set `allow_guests: true`",
    Membership.ENTERPRISE_MEMBER: "belongs to another workspace; name someone else, or set `allow_enterprise: true`",
    Membership.ENTERPRISE_GUEST: "is another workspace's guest; that needs `allow_enterprise` and `allow_guests`",
}


def token_problems(env: Mapping[str, str]) -> Iterator[Problem]:
    client = connect(env)
    try:
        identity = client.auth_test()
    except CALL_FAILED as error:
        yield _token_problem(error)
        return
    if not identity.get("bot_id"):
        yield Problem((), "SLACK_BOT_TOKEN is not a bot's; copy the Bot User OAuth Token (xoxb-…)")
    granted = {name.lower(): value for name, value in identity.headers.items()}.get("x-oauth-scopes")
    if granted is None:
        yield Problem((), "Slack did not list the token's scopes; compare them with manifest.yml", warning=True)
        return
    missing = needed_scopes() - {scope.strip() for scope in str(granted).split(",")}
    if required := sorted(missing - OPTIONAL_SCOPES.keys()):
        yield Problem((), f"the app lacks {', '.join(required)}; {ADD_SCOPES}")
    for scope in sorted(missing & OPTIONAL_SCOPES.keys()):
        yield Problem((), f"the app lacks {scope}, so {OPTIONAL_SCOPES[scope]}; to add it, {ADD_SCOPES}", warning=True)


def socket_problems(env: Mapping[str, str]) -> Iterator[Problem]:
    """Open a WebSocket, and close it at once. Slack shares events among all that are open, so none else should be."""
    quiet = logging.Logger(__name__, logging.CRITICAL)  # the SDK would print the socket's secret address
    with closing(socket_mode.Connection(connect(env), env["SLACK_APP_TOKEN"], quiet)) as connection:
        try:
            connection.open()
        except CALL_FAILED as error:
            if (failure := SlackFailure.of(error)).retry_after:
                yield Problem((), "Slack allows no new connection just now; try again in a minute", warning=True)
            else:
                yield Problem((), socket_mode.advice_for(failure))
            return
        connection.wait_for_greeting()
        if cause := connection.problem():
            yield Problem((), f"{cause}; let WebSockets through to Slack, or use HTTP mode")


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
    for key, named in named_people(config, sections):
        try:
            user_id = directory.id_by_email(named) if "@" in named else named
            membership = directory.profile(user_id).membership if user_id else None
        except DirectoryDown as error:
            yield Problem(key, _not_checked(named, error, "users:read.email" if "@" in named else "users:read"))
            continue
        if membership is None:
            yield Problem(key, f"nobody in Slack has the address {named}; correct it, or write their member ID")
        elif not membership.is_served(config):
            yield Problem(key, f"{named} {PERSON_ADVICE.get(membership, PERSON_ADVICE[Membership.OUTSIDER])}")
    yield from _usergroup_problems(directory, config)
    if config.manager_field:
        yield from _manager_field_problems(directory, config.manager_field)


def _usergroup_problems(directory: SlackDirectory, config: Config) -> Iterator[Problem]:
    named = {("groups", name, "usergroup"): one.usergroup for name, one in config.groups.items() if one.usergroup}
    try:
        listed = directory.usergroups() if named else {}
    except DirectoryDown as error:
        yield from (Problem(key, _not_checked(one, error, "usergroups:read")) for key, one in named.items())
        return
    for key, usergroup in named.items():
        if usergroup not in listed:
            yield Problem(key, f"Slack has no user group {usergroup}; check the ID")
        elif listed[usergroup] is None:
            yield Problem(key, f"{usergroup} is disabled, so nobody is in it; enable it, or name another")
        elif not listed[usergroup]:
            yield Problem(key, f"nobody is in {usergroup}; add people to it in Slack", warning=True)


def _manager_field_problems(directory: SlackDirectory, name: str) -> Iterator[Problem]:
    key = ("manager_field",)
    try:
        field = directory.profile_field(name)
    except DirectoryDown as error:
        yield Problem(key, _not_checked(name, error, "users.profile:read"))
        return
    if field is None:
        yield Problem(key, f"Slack's profiles have no field {name}; write its label or its ID")
    elif not (field.get("options") or {}).get("is_protected"):
        mend = f"people may be able to edit {name}, and so choose their approver; let only admins or an API set it"
        yield Problem(key, mend, warning=True)


def _not_checked(named: str, error: DirectoryDown, scope: str) -> str:
    if str(error) == "missing_scope":
        return f"{named} needs the scope {scope}; {ADD_SCOPES}"
    if str(error) in PAID_ONLY:
        return f"{named} needs a paid plan of Slack; on the free plan, list `members` and import managers"
    return f"{named} could not be checked ({error}); try again"


def _channel_error(client: WebClient, channel: str) -> str | None:
    """Return Slack's error code for why Steward could not post in a channel, or None if it could."""
    try:
        # `conversations.info` needs another scope for a private channel. An archived one's last message says so.
        newest: list[Json] = client.conversations_history(channel=channel, limit=1)["messages"]
        return "is_archived" if any(message.get("subtype") in ARCHIVED for message in newest) else None
    except CALL_FAILED as error:
        code = SlackFailure.of(error).code
        return None if code == "missing_scope" else code


def _token_problem(error: Exception) -> Problem:
    failure = SlackFailure.of(error)
    if failure.is_temporary:
        return Problem((), f"Slack did not answer ({failure.code}); check the network, and SLACK_API_URL if it is set")
    advice = "copy the Bot User OAuth Token from OAuth & Permissions"
    return Problem((), f"Slack refused SLACK_BOT_TOKEN ({failure.code}); {advice}")
