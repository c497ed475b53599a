"""Handles what Slack sends, with a file for each kind. A listener reads the request, calls the workflow and answers."""
