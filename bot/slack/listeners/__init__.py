"""One file for each Slack surface. A listener translates, calls the workflow, and answers."""
