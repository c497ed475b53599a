"""Waiting for a resource that is taken."""
