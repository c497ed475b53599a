"""Bookings that repeat. A series is stored as its occurrences, which share a `series_id`."""
