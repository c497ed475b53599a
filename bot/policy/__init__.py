"""Permission, as pure functions from facts to decisions."""
