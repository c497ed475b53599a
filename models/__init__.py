"""The database's tables, with one file for each subject, and their migrations."""
