"""The `steward` command, and the one place that wires the parts together."""
