"""The tables, a file for each subject, and their migrations."""
