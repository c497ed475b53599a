"""All the code that knows Slack: the listeners, the Block Kit renderer, and the delivery of posts."""
