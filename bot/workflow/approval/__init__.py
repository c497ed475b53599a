"""Who must say yes to a run, how they say it, and what happens when nobody does."""
