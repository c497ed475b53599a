"""What every import shares: the file, its table, the people whom it names, and the report."""
