"""The only code that knows Slack: listeners, Block Kit builders and delivery."""
