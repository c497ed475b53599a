"""Refunds and store credit at Shopify."""
