import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import make_url, text

from bot.config.problems import SetupError
from models.controls import Control
from models.migrations import NewerSchema, all_tables, known_revisions, migrate, stored_revision

# Each has done its imports before it says that it is ready, so that all of them reach the database at once.
MIGRATE = """
import sys, alembic.command
from models.db.database import Database
from models.migrations import all_tables, migrate, stored_revision

all_tables()
database = Database(sys.argv[1])
print("ready", flush=True)
input()
migrate(database)
print(stored_revision(database))
"""


def test_the_migrations_build_just_what_the_tables_declare(connect):
    migrate(database := connect())
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), all_tables()) == []


def test_migrating_one_revision_at_a_time_keeps_what_is_stored(connect):
    first, *later = known_revisions()
    migrate(database := connect(), to=first)
    with database.write() as session:
        session.exec(text("INSERT INTO controls (name, stopped, errors_in_a_row) VALUES ('*', true, 0)"))
    for revision in later:
        migrate(database, to=revision)
    assert stored_revision(database) == known_revisions()[-1]
    with database.read() as session:
        assert session.get(Control, "*").stopped


def test_a_newer_schema_is_refused(connect):
    migrate(database := connect())
    with database.write() as session:
        session.exec(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(NewerSchema, match="9999"):
        migrate(database)


def test_processes_that_start_together_on_a_new_database_all_come_up(start_script):
    processes = [start_script(MIGRATE) for _ in range(3)]
    assert [process.stdout.readline() for process in processes] == ["ready\n"] * 3
    for process in processes:
        process.stdin.write("\n")
    for process in processes:
        output, errors = process.communicate(timeout=120)
        assert errors == ""
        assert output == f"{known_revisions()[-1]}\n"


def test_steward_refuses_to_start_on_a_newer_schema(office):
    with office.steward.write() as tx:
        tx.session.exec(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(SetupError, match=r"newer Steward.*9999"):
        office.restart()


@pytest.mark.databases("postgresql")
def test_a_role_that_may_not_add_btree_gist_is_told_what_to_ask_for(office, database_url, postgres):
    name = make_url(database_url).database
    postgres.execute("CREATE ROLE limited LOGIN; GRANT CREATE ON SCHEMA public TO limited", name)
    with pytest.raises(SetupError, match=r"permission denied.*administrator run `CREATE EXTENSION btree_gist`"):
        office.open({"STEWARD_DATABASE_URL": postgres.url(name, user="limited")})
    postgres.execute("CREATE EXTENSION btree_gist", name)
    assert office.restart().runs() == []
