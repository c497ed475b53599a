"""Refunds and store credit at Stripe."""
