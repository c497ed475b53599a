"""Chooses which tests run, and on which database.

`--slow` adds the slow tests: those marked `slow`, those that use a browser or real processes, and all on PostgreSQL.
`--database=postgresql` or `--database=sqlite` runs the tests that open an office on that database alone.
"""

import itertools
from contextlib import closing
from pathlib import Path

import pytest

from models.db.database import Database
from models.migrations import migrate
from tests.servers import ScratchPostgres

pytest_plugins = ["bot.testing.plugin", "tests.agents", "tests.mcp_servers", "tests.shortcuts"]

BACKENDS = ["sqlite", "postgresql"]
ON_BOTH = [
    Path(__file__).parent / folder
    for folder in ("models", "runtime", "messaging", "handoff", "workflow", "skills/booking")
]
# To keep CI short, these run on SQLite alone. Their neighbours and the fault run use the same tables on PostgreSQL.
ON_ONE = [
    Path(__file__).parent / path
    for path in (
        "skills/booking/phrases",
        "skills/booking/desks/test_phrases.py",
        "skills/booking/importing/test_calendars.py",
        "skills/booking/importing/test_librebooking.py",
        "skills/booking/importing/test_workbooks.py",
        "skills/booking/calendars/test_booking.py",
        "skills/booking/calendars/test_failures.py",
        "skills/booking/calendars/test_meetings.py",
        "skills/booking/calendars/test_operating.py",
        "skills/booking/desks/test_days.py",
        "workflow/approval/test_working_time.py",
        "workflow/views/test_cards.py",
    )
]
SLOW_FIXTURES = {"browser", "live", "postgres"}
COPIES = itertools.count(2)


def pytest_addoption(parser):
    parser.addoption("--database", choices=BACKENDS, help="run on this database alone")
    parser.addoption("--slow", action="store_true", help="run the slow tests too")


def pytest_configure(config):
    config.addinivalue_line("markers", "databases(*names): the databases that this test is about, whatever its folder")
    config.addinivalue_line("markers", "ways(*names): the calendar services that this test is about")
    config.addinivalue_line("markers", "slow: the test runs only with --slow")


def pytest_report_header(config):
    return None if config.getoption("slow") else "slow tests are deselected; --slow runs them too"


def pytest_collection_modifyitems(config, items):
    if not config.getoption("slow"):
        config.hook.pytest_deselected(items=[item for item in items if _is_slow(item)])
        items[:] = [item for item in items if not _is_slow(item)]


def _is_slow(item):
    on_postgresql = hasattr(item, "callspec") and item.callspec.params.get("backend") == "postgresql"
    if on_postgresql and item.config.getoption("database") != "postgresql":
        return True
    return bool(item.get_closest_marker("slow") or SLOW_FIXTURES.intersection(item.fixturenames))


def pytest_generate_tests(metafunc):
    if not {"office", "database_url"} & set(metafunc.fixturenames):
        return
    if marker := metafunc.definition.get_closest_marker("databases"):
        metafunc.parametrize("backend", marker.args)
    elif chosen := metafunc.config.getoption("database"):
        metafunc.parametrize("backend", [chosen])
    elif any(map(is_within := metafunc.definition.path.is_relative_to, ON_BOTH)) and not any(map(is_within, ON_ONE)):
        metafunc.parametrize("backend", BACKENDS)


@pytest.fixture(autouse=True)
def backend():
    return "sqlite"


@pytest.fixture(scope="session")
def postgres():
    """A PostgreSQL server. Each of xdist's workers has its own."""
    with ScratchPostgres() as server:
        yield server


@pytest.fixture(scope="session")
def postgres_template(postgres):
    """The name of a migrated database to copy. Like a real server's, it sorts by language, and its zone is not UTC."""
    postgres.execute("CREATE DATABASE migrated TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'en-US'")
    postgres.execute("ALTER ROLE steward SET timezone = 'Asia/Kathmandu'")
    with closing(Database(postgres.url("migrated"))) as database:
        migrate(database)
    return "migrated"


@pytest.fixture
def database_url(backend, request, tmp_path):
    """The URL of a database with no tables yet."""
    if backend == "sqlite":
        return f"sqlite:///{tmp_path}/empty.db"
    return request.getfixturevalue("postgres").create_database()


@pytest.fixture
def office(office, backend, request):
    """The `office` of `bot.testing`, on the test's database."""
    if backend == "sqlite":
        return office
    postgres, number = request.getfixturevalue("postgres"), next(COPIES)
    template = request.getfixturevalue("postgres_template")
    # A copy is dropped two tests later. Right after its own test, PostgreSQL would wait for the connections to close.
    postgres.execute(f"DROP DATABASE IF EXISTS copy_{number - 2} (FORCE)")
    postgres.execute(f"CREATE DATABASE copy_{number} TEMPLATE {template} STRATEGY FILE_COPY")
    office.env["STEWARD_DATABASE_URL"] = postgres.url(f"copy_{number}")
    return office
