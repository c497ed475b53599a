"""What a person typed, out of Slack's encoding."""

import re

REFERENCE = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")


def decode(text: str) -> str:
    """People stay `<@U…>`, which is how tools and commands name them."""
    return REFERENCE.sub(_written, text).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&").strip()


def _written(reference: re.Match[str]) -> str:
    target, label = reference.groups()
    if target.startswith("@"):
        return f"<{target}>"
    if target.startswith("#"):
        return f"#{label}" if label else target
    if target.startswith("!"):
        return label or f"@{target[1:]}"
    if label and label in (target, target.partition(":")[2].removeprefix("//")):  # Slack made the link by itself
        return label
    return f"{label} ({target})" if label else target
