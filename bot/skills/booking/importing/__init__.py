"""Imports resources and bookings from files. Everything is read and checked before one short write.

`resources` and `bookings` are the two entry points. A booking comes from a table's row (`rows`) or from a calendar's
event (`calendars`), and both give an `Entry`.
"""
