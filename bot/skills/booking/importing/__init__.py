"""Bringing resources and bookings in from files. Everything is read and checked before one short write."""
