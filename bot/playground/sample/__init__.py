"""The sample office: made-up people and their channels, for the demo and the tests."""

import json
from collections.abc import Callable, Mapping
from datetime import datetime
from pathlib import Path
from secrets import token_hex
from zoneinfo import ZoneInfo

from bot.playground.mailbox import Mailbox
from bot.playground.microsoft import Microsoft
from bot.playground.shop import TOKEN_ENV, Shop
from bot.playground.weather import Weather
from bot.playground.workspace import Channel, Person, Workspace

CONFIG = Path(__file__).with_name("steward.yml")
SCRIPT_TOKEN, CODER_TOKEN = "SCRIPT_TOKEN", "CODER_TOKEN"
CITY, ZONE = "Berlin", ZoneInfo("Europe/Berlin")

EMPLOYEE, COLLEAGUE = "U0EMP1", "U0EMP2"
APPROVER, SECOND_APPROVER = "U0FAC1", "U0FAC2"
LEAD = "U0LEAD"
ADMIN, SECOND_ADMIN = "U0ADMIN1", "U0ADMIN2"
GENERAL, FACILITIES, HELP = "C0GENERAL", "C0FACILITIES", "C0HELP"
# These are only in the demo, so that a team's tests meet the same people as ever.
ACCOUNTANT, TECHNICIAN = "U0FIN1", "U0IT1"
FINANCE, IT, SUPPORT = "C0FINANCE", "C0IT", "C0SUPPORT"
MANAGERS = {EMPLOYEE: LEAD, COLLEAGUE: LEAD}

_PEOPLE = {
    EMPLOYEE: ("Emma", "Employee"),
    APPROVER: ("Farid", "Approver"),
    ADMIN: ("Ada", "Admin"),
    COLLEAGUE: ("Chen", "Colleague"),
    SECOND_APPROVER: ("Freya", "Second approver"),
    LEAD: ("Luis", "Team lead"),
    SECOND_ADMIN: ("Amir", "Second admin"),
}
_DEMO_PEOPLE = {ACCOUNTANT: ("Nora", "Finance"), TECHNICIAN: ("Ivan", "IT")}

# What the sample script asks through the decisions API.
QUESTIONS = (
    {
        "scenario": "rerun",
        "question": "Run the sample nightly build again?",
        "recommendation": "Run it again on a fresh machine",
        "reason": "It failed on a time-out, and no code has changed",
        "impact": "The team has no fresh build until it runs",
    },
    {
        "scenario": "publish",
        "question": "Publish the sample release notes?",
        "recommendation": "Publish them today at 15:00",
        "reason": "All 14 checks passed",
        "impact": "The newsletter waits on it",
        "facts": {"Version": "2.4", "Readers": "1,200"},
    },
)


def sample_settings(folder: Path, shop: Shop, weather: Weather, outlook: Microsoft, mailbox: Mailbox) -> dict[str, str]:
    """Write the office's `steward.yml` in a folder, and return the environment variables that go with it."""
    config = folder / CONFIG.name
    text = CONFIG.read_text(encoding="utf-8").replace("SHOP_URL", shop.url)
    text = text.replace("MAIL_SETTINGS", json.dumps(mailbox.settings))
    text = text.replace("WEATHER_SETTINGS", json.dumps(weather.settings))
    text = text.replace("CALENDAR_SETTINGS", json.dumps(outlook.settings() | {"poll": "2s"}))
    handbook = json.dumps(str(CONFIG.with_name("handbook")), ensure_ascii=False)
    config.write_text(text.replace("HANDBOOK_PATH", handbook), encoding="utf-8")
    tokens = {TOKEN_ENV: shop.token, SCRIPT_TOKEN: token_hex(), CODER_TOKEN: token_hex()}
    return {"STEWARD_CONFIG": str(config), **tokens, **outlook.env}


def sample_workspace(clock: Callable[[], datetime]) -> Workspace:
    workspace = Workspace(clock)
    _add_people(workspace, _PEOPLE)
    staff = {APPROVER, SECOND_APPROVER, LEAD, ADMIN, SECOND_ADMIN}
    workspace.add(
        Channel(GENERAL, "general"),
        Channel(FACILITIES, "facilities", members=set(staff)),
        Channel(HELP, "help", members=set(staff)),
    )
    return workspace


def add_departments(workspace: Workspace) -> None:
    """Add finance, IT and support, which the demo's `steward.yml` names."""
    _add_people(workspace, _DEMO_PEOPLE)
    workspace.add(Channel(FINANCE, "finance", members={ACCOUNTANT}), Channel(IT, "it", members={TECHNICIAN}))
    workspace.add(Channel(SUPPORT, "support", members={EMPLOYEE, COLLEAGUE, LEAD}))


def _add_people(workspace: Workspace, people: Mapping[str, tuple[str, str]]) -> None:
    for user, (name, title) in people.items():
        workspace.add(Person(user, f"{name} Sample", f"{name.lower()}@example.com", title))
