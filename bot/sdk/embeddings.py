"""Sentence embeddings, for a skill that searches by meaning. Importing this needs the `embeddings` extra."""

from bot.runtime.embeddings import Encoder, Vector, load_encoder

__all__ = ["Encoder", "Vector", "load_encoder"]
