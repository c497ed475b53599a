"""Steward's HTTP server: health, metrics, the skills' pages, the decisions API, and Slack's requests in HTTP mode."""
