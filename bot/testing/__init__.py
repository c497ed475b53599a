"""Stand-ins and fixtures for testing Steward and its skills."""
