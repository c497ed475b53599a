"""Connections to the database, and the base class of every table."""
