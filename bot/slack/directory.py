"""Looks people up in Slack. It implements `bot.runtime.directory.Directory`."""

from functools import cached_property

from slack_sdk import WebClient

from bot.contract.refusals import DirectoryDown
from bot.runtime.directory import Membership, Profile
from bot.slack.client import CALL_FAILED, Json, SlackFailure, hurried

NOT_FOUND = {"user_not_found", "users_not_found", "user_not_visible"}


class SlackDirectory:
    def __init__(self, client: WebClient) -> None:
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
        # On Enterprise Grid, `team_id` is only one of the workspaces that a person belongs to.
        teams = [user.get("team_id"), *user.get("enterprise_user", {}).get("teams", [])]
        if user.get("is_bot") or user.get("is_stranger") or self._team not in teams:
            return Membership.OUTSIDER
        return Membership.GUEST if user.get("is_restricted") or user.get("is_ultra_restricted") else Membership.MEMBER

    @cached_property
    def _team(self) -> str:
        return str(self._client.auth_test()["team_id"])


def _raise_unless_not_found(error: Exception) -> None:
    if (failure := SlackFailure.of(error)).code not in NOT_FOUND:
        raise DirectoryDown(failure.code, failure.retry_after) from error
