"""Sends the outbox's posts to Slack, once each and in order."""
