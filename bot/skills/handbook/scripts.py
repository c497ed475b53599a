"""Writes superscripts and subscripts in plain text, so that none joins the number beside it."""

import re

LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
ORDINALS = {"st", "nd", "rd", "th"}
LINKED_OR_STYLED = re.compile(r"^\*{0,3}\[?(\w++)(?:\]\([^)]*+\))?\*{0,3}$")


def written(tag: str, text: str, following: str) -> str:
    """Return the text of a `sup` or `sub`, as in 28^1 and CO₂."""
    text = LINKED_OR_STYLED.sub(r"\1", text.strip())
    if tag == "sub":
        return text.translate(LOWERED)
    if not text[:1].isalnum() or text in ORDINALS:  # such as * and [1], which stand apart as they are
        return text
    return f"^{text} " if following[:1].isalnum() else f"^{text}"
