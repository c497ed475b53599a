"""The life of a run: its request, its approval, its commit and its undoing."""
