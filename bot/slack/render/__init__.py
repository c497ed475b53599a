"""Turns notices and forms into Slack's Block Kit. Nothing here calls Slack or the database."""
