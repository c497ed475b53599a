"""Steps for the tests of deleting text: putting a word in the database, and finding it there."""

from sqlalchemy import select

from bot.playground.sample import GENERAL, HELP
from bot.testing.model import text, use
from models.migrations import all_tables


def tables_containing(office, words):
    """Return the names of the tables that contain this text."""
    with office.steward.read() as tx:
        tables = all_tables().tables.items()
        present = [(name, table) for name, table in tables if _exists(tx, name)]
        return {name for name, table in present if words in str(tx.session.connection().execute(select(table)).all())}


def _exists(tx, name):
    connection = tx.session.connection()
    return connection.dialect.has_table(connection, name)


def say_everywhere(office, user, word):
    """Use the word in every way that stores what is said. Return the staff's copy of the ticket."""
    office.say(user, f"ponder {word}", use("list_todos"), text(f"I pondered {word}"))
    office.say(user, f"@Steward muse on {word}", text(f"I mused on {word}"), channel=GENERAL)
    office.say(user, f"complete to-do {word}")
    stub = office.say(user, f"talk to a human about {word}")[0]
    office.say(user, f"more on {word}", thread=stub.ts)
    return office.posts(HELP).having("ticket.resolve")[-1]
