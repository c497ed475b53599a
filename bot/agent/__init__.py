"""Understands what people ask: the router first, then the model, within a budget."""
