"""Around a booking's start: the reminder, checking in, and releasing what nobody came for."""
