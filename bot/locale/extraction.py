"""Updates the gettext files with the sentences in the code. `make messages` runs it."""

import ast
from collections.abc import Iterator, Mapping
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from bot.locale.catalogue import PACKAGE, TRANSLATED, catalogue

TEMPLATE_ARGUMENTS = {"t": 1, "plural": 2}  # how many of each function's first arguments are sentences
UNTRANSLATED_PACKAGES = {"playground", "testing"}
# Babel's own header has dates, which would change at every run.
HEADER = b'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'


class NotALiteral(ValueError):
    """A call of `t` or `plural` has a template that cannot be extracted."""


def sentences_in(path: Path) -> Iterator[str]:
    for call in ast.walk(ast.parse(path.read_bytes(), path)):
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name):
            for template in call.args[: TEMPLATE_ARGUMENTS.get(call.func.id, 0)]:
                if not (isinstance(template, ast.Constant) and isinstance(template.value, str)):
                    raise NotALiteral(f"{path}:{call.lineno}: {call.func.id}() needs a literal sentence")
                yield template.value


def sentences_by_folder(package: Path) -> dict[Path, set[str]]:
    """Return the sentences for each `locale` folder. A skill's folder leaves out those that the core has too."""
    core = package / "locale"
    found: dict[Path, set[str]] = {core: set()}
    for path in package.rglob("*.py"):
        top, *below = path.relative_to(package).parts
        if top not in UNTRANSLATED_PACKAGES:
            folder = package / top / below[0] / "locale" if top == "skills" and len(below) > 1 else core
            found.setdefault(folder, set()).update(sentences_in(path))
    own = {folder: sentences - found[core] for folder, sentences in found.items()} | {core: found[core]}
    return {folder: sentences for folder, sentences in own.items() if sentences}


def write_catalogue(path: Path, sentences: set[str], translations: Mapping[str, str]) -> None:
    entries = Catalog()
    for sentence in sentences:
        # Babel guesses which sentences are gettext format strings. None is, so its flags are dropped.
        entries.add(sentence, translations.get(sentence, "")).flags.clear()
    body = BytesIO()
    write_po(body, entries, width=0, omit_header=True, sort_output=True)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(HEADER + body.getvalue().rstrip() + b"\n")


def main() -> None:
    folders = sentences_by_folder(PACKAGE)
    for language in TRANSLATED:
        known = catalogue(language)
        for path in list(PACKAGE.glob(f"**/locale/{language}.po")):
            if path.parent not in folders:
                path.unlink()
        for folder, sentences in sorted(folders.items()):
            path = folder / f"{language}.po"
            write_catalogue(path, sentences, known)
            if missing := sentences - known.keys():
                print(f"{path.relative_to(PACKAGE.parent)}: {len(missing)} to translate")


if __name__ == "__main__":
    main()
