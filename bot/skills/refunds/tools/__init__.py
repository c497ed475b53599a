"""What the model, the router and buttons can call."""
