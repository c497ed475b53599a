"""The booking skill's tools."""
