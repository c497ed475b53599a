"""Looks people up in Slack. It implements `bot.runtime.directory.Directory`."""

from functools import cached_property

from slack_sdk.web import SlackResponse

from bot.contract.refusals import DirectoryDown
from bot.runtime.directory import Membership, Profile
from bot.slack.client import CALL_FAILED, Client, Json, SlackFailure, hurried

NOT_FOUND = {"user_not_found", "users_not_found", "user_not_visible"}


class SlackDirectory:
    def __init__(self, client: Client) -> None:
        self._client = hurried(client)

    def profile(self, user_id: str) -> Profile:
        try:
            user: Json = self._client.users_info(user=user_id, include_locale=True)["user"]
            membership = self._membership(user)
        except CALL_FAILED as error:
            _raise_unless_not_found(error)
            return Profile(user_id, Membership.GONE)
        name = user.get("real_name") or user.get("profile", {}).get("real_name") or user.get("name") or user_id
        return Profile(name, membership, user.get("tz"), user.get("locale") or "")

    def id_by_email(self, email: str) -> str | None:
        try:
            return str(self._client.users_lookupByEmail(email=email)["user"]["id"])
        except CALL_FAILED as error:
            _raise_unless_not_found(error)
            return None

    def _membership(self, user: Json) -> Membership:
        if user.get("deleted"):
            return Membership.GONE
        if user.get("is_bot"):
            return Membership.BOT
        is_guest = user.get("is_restricted") or user.get("is_ultra_restricted")
        # On Enterprise Grid, `team_id` is only one of the workspaces that a person belongs to.
        in_grid = user.get("enterprise_user") or {}
        if self._home["team_id"] in (user.get("team_id"), *in_grid.get("teams", ())) and not user.get("is_stranger"):
            return Membership.GUEST if is_guest else Membership.MEMBER
        if (enterprise := self._home.get("enterprise_id")) and enterprise == in_grid.get("enterprise_id"):
            return Membership.ENTERPRISE_GUEST if is_guest else Membership.ENTERPRISE_MEMBER
        return Membership.OUTSIDER

    @cached_property
    def _home(self) -> SlackResponse:
        return self._client.auth_test()


def _raise_unless_not_found(error: Exception) -> None:
    if (failure := SlackFailure.of(error)).code not in NOT_FOUND:
        raise DirectoryDown(failure.code, failure.retry_after) from error
