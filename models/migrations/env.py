"""Alembic's entry point. It uses the caller's connection, inside the caller's transaction."""

from alembic import context

from models.migrations import all_tables

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=all_tables(),
    render_as_batch=True,
)
context.run_migrations()
