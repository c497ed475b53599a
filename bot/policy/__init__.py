"""Decides what a run needs before it may commit. Every function here is pure."""
