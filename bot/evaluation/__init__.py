"""`steward eval`: scores a model on cases, in the same office that the tests use."""
