"""What the model is told, as Markdown files, and the cases that it is scored on."""

from importlib.resources import files
from typing import Literal

Variant = Literal["baseline", "rules", "few-shot", "react"]


def load(name: str) -> str:
    return files(__name__).joinpath(f"{name}.md").read_text(encoding="utf-8").strip()


def system_prompt(variant: Variant) -> str:
    """`few-shot` and `react` add to the rules."""
    names = ["rules", variant] if variant in ("few-shot", "react") else [variant]
    return "\n\n".join(map(load, names))
