"""The guess: a second reading of a message that the exact phrases did not take. It needs no language model."""
