"""The model's system prompts, as Markdown files, and the cases on which `steward eval` scores it."""

from importlib.resources import files
from typing import Literal

Variant = Literal["baseline", "rules", "few-shot", "react"]


def load(name: str) -> str:
    return files(__name__).joinpath(f"{name}.md").read_text(encoding="utf-8").strip()


def system_prompt(variant: Variant) -> str:
    """Return the variant's prompt. Those of `few-shot` and `react` are the rules followed by their own file."""
    names = ["rules", variant] if variant in ("few-shot", "react") else [variant]
    return "\n\n".join(map(load, names))
