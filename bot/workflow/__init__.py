"""Order: runs, decisions, deadlines, commit, undo, hand-off, audit and outbox."""
