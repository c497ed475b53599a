"""What comes in and what goes out: the inbox, the outbox, and the limits and upkeep of both."""
