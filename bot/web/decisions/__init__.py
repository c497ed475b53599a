"""The API through which other agents ask for decisions."""
