import pytest

from bot.playground.sample import FACILITIES, HELP, LEAD


def test_a_sound_office_passes_with_or_without_a_model(office, steward):
    result = steward("doctor", env=office.configure().env)
    assert (result.exit_code, {line[:4] for line in result.stdout.splitlines()}) == (0, {"ok  "}), result.output
    result = steward("doctor", env=office.configure({"ANTHROPIC_API_KEY": None, "ANTHROPIC_BASE_URL": None}).env)
    assert (result.exit_code, "note  Model" in result.stdout) == (0, True)


def test_each_channel_and_person_is_checked(office, steward):
    office.workspace.channel(HELP).bot_invited = False
    office.workspace.channel(FACILITIES).archived = True
    office.workspace.person(LEAD).guest = True
    result = steward("doctor", env=office.configure(admins=["U0NOBODY"], scenarios={"bookng": {}}).env)
    assert result.exit_code == 1
    for finding in ("/invite @Steward", "is archived", "is a guest", "U0NOBODY is unknown", "did you mean `booking`"):
        assert finding in result.stdout


def test_a_missing_scope_is_named(office, steward):
    office.slack.scopes.remove("im:write")
    assert "the app lacks im:write" in steward("doctor", env=office.configure().env).stdout


@pytest.mark.parametrize(
    "name", ["SLACK_BOT_TOKEN", "ANTHROPIC_API_KEY", "STEWARD_DATABASE_URL", "STEWARD_BROKER_URL", "SLACK_API_URL"]
)
def test_a_wrong_variable_is_named_and_never_shown(office, steward, name):
    result = steward("doctor", env=office.configure({name: "wrong-secret"}).env)
    assert (result.exit_code, name in result.output, "wrong-secret" in result.output) == (1, True, False)
