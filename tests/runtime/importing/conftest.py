from tests.importing import cli

__all__ = ["cli"]
