"""Chooses each test's database. `--database=postgresql` or `--database=sqlite` runs any test on that one alone."""

import itertools
from contextlib import closing
from pathlib import Path

import pytest

from models.db.database import Database
from models.migrations import migrate
from tests.servers import Postgres

pytest_plugins = ["bot.testing.plugin", "tests.shortcuts"]

BACKENDS = ["sqlite", "postgresql"]
ON_BOTH = [
    Path(__file__).parent / folder
    for folder in ("models", "runtime", "messaging", "handoff", "workflow", "skills/booking")
]
COPIES = itertools.count(2)


def pytest_addoption(parser):
    parser.addoption("--database", choices=BACKENDS, help="run on this database alone")


def pytest_configure(config):
    config.addinivalue_line("markers", "databases(*names): the databases that this test is about, whatever its folder")


def pytest_generate_tests(metafunc):
    if not {"office", "database_url"} & set(metafunc.fixturenames):
        return
    if marker := metafunc.definition.get_closest_marker("databases"):
        metafunc.parametrize("backend", marker.args)
    elif chosen := metafunc.config.getoption("database"):
        metafunc.parametrize("backend", [chosen])
    elif any(metafunc.definition.path.is_relative_to(folder) for folder in ON_BOTH):
        metafunc.parametrize("backend", BACKENDS)


@pytest.fixture(autouse=True)
def backend():
    return "sqlite"


@pytest.fixture(scope="session")
def postgres():
    """One server for each of xdist's workers."""
    with Postgres(durable=False) as server:
        yield server


@pytest.fixture(scope="session")
def postgres_template(postgres):
    """As unlike SQLite as a real server is: it sorts text by language, and its zone is not UTC."""
    postgres.execute("CREATE DATABASE migrated TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'en-US'")
    postgres.execute("ALTER ROLE steward SET timezone = 'Asia/Kathmandu'")
    with closing(Database(postgres.url("migrated"))) as database:
        migrate(database)
    return "migrated"


@pytest.fixture
def database_url(backend, request, tmp_path):
    """Of a database with no tables yet."""
    if backend == "sqlite":
        return f"sqlite:///{tmp_path}/empty.db"
    return request.getfixturevalue("postgres").create_database()


@pytest.fixture
def office(office, backend, request):
    if backend == "sqlite":
        return office
    postgres, number = request.getfixturevalue("postgres"), next(COPIES)
    template = request.getfixturevalue("postgres_template")
    # Not at the end of its own test, when PostgreSQL would nap until the connections have gone.
    postgres.execute(f"DROP DATABASE IF EXISTS copy_{number - 2} (FORCE)")
    postgres.execute(f"CREATE DATABASE copy_{number} TEMPLATE {template} STRATEGY FILE_COPY")
    office.env["STEWARD_DATABASE_URL"] = postgres.url(f"copy_{number}")
    return office
