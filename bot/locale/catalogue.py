"""Loads translations from the gettext files in every `locale` folder of the package."""

from functools import cache
from pathlib import Path
from typing import Literal

Language = Literal["en", "zh-Hant", "zh-Hans"]

TRANSLATED: tuple[Language, ...] = ("zh-Hant", "zh-Hans")

PACKAGE = Path(__file__).parents[1]
TRADITIONAL = {"hant", "tw", "hk", "mo"}

_own_folders: list[Path] = []


def language_of(slack_locale: str) -> Language | None:
    """Return the language for a Slack locale such as zh-TW, or None if Steward does not speak it."""
    language, *rest = slack_locale.lower().replace("_", "-").split("-")
    if language == "zh":
        return "zh-Hant" if TRADITIONAL.intersection(rest) else "zh-Hans"
    return "en" if language == "en" else None


def translate(template: str, language: Language) -> str:
    return template if language == "en" else catalogue(language).get(template, template)


def add_folder(folder: Path) -> None:
    """Add the translations of a team's own skill. Where both have a sentence, Steward's translation wins."""
    if folder not in _own_folders:
        _own_folders.append(folder)
        catalogue.cache_clear()


@cache
def catalogue(language: Language) -> dict[str, str]:
    """Return a language's translations, keyed by the English sentence."""
    from babel.messages.pofile import read_po

    translations: dict[str, str] = {}
    own = [path for folder in _own_folders for path in folder.glob(f"{language}.po")]
    for path in [*own, *sorted(PACKAGE.glob(f"**/locale/{language}.po"))]:
        with path.open("rb") as file:
            translations |= {str(entry.id): str(entry.string) for entry in read_po(file) if entry.id and entry.string}
    return translations
