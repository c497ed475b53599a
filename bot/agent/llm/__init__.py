"""Talks to the language model: what it is told, the client, and what a call costs."""
