"""Translations: gettext files named for their language, in any `locale` folder of the package."""

from functools import cache
from pathlib import Path
from typing import Literal

Language = Literal["en", "zh-Hant", "zh-Hans"]

PACKAGE = Path(__file__).parents[1]
TRADITIONAL = {"hant", "tw", "hk", "mo"}


def language_of(slack_locale: str) -> Language | None:
    """The language to speak to someone with that locale, if Steward has it."""
    language, *rest = slack_locale.lower().replace("_", "-").split("-")
    if language == "zh":
        return "zh-Hant" if TRADITIONAL.intersection(rest) else "zh-Hans"
    return "en" if language == "en" else None


def translate(template: str, language: Language) -> str:
    return template if language == "en" else catalogue(language).get(template, template)


@cache
def catalogue(language: Language) -> dict[str, str]:
    from babel.messages.pofile import read_po

    translations = {}
    for path in sorted(PACKAGE.glob(f"**/locale/{language}.po")):
        with path.open("rb") as file:
            translations |= {str(entry.id): str(entry.string) for entry in read_po(file) if entry.id and entry.string}
    return translations
