"""What the model, the router and buttons call. A tool's docstring is the model's prompt."""
