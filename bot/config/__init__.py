"""Settings, from `steward.yml` and the environment."""
