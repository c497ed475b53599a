"""Hand-off: the tickets by which a request reaches a person, and the replies that pass between them."""
