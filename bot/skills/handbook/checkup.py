"""What is wrong with the handbook. It loads no model, since it also runs at each start."""

from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from bot.sdk import Context, Problem
from bot.skills.handbook.settings import NO_EXTRA, Handbook, HandbookSettings

PATH, EMBEDDINGS = ("handbook", "path"), ("handbook", "embeddings")


def missing_folder(settings: Handbook) -> list[Problem]:
    mend = f"there is no folder {settings.path}; create it, or correct the path"
    return [] if settings.path.is_dir() else [Problem(PATH, mend)]


def check(context: Context) -> Iterator[Problem]:
    from bot.skills.handbook.shelf import Shelf

    settings = context.settings(HandbookSettings).handbook
    if missing := missing_folder(settings):
        yield from missing
        return
    shelf = Shelf(settings.path)
    shelf.refresh()
    yield from (Problem(PATH, f"{file} is left out: {why}", warning=True) for file, why in shelf.unreadable.items())
    if not shelf.passages:
        yield Problem(PATH, "nothing here can be searched; add Markdown, text, HTML, PDF or DOCX", warning=True)
    if settings.embeddings and not find_spec("onnxruntime"):
        yield Problem(EMBEDDINGS, f"search is by keywords only: {NO_EXTRA}", warning=True)
    elif isinstance(settings.embeddings, Path) and not settings.embeddings.is_dir():
        yield Problem(EMBEDDINGS, f"search is by keywords only: there is no folder {settings.embeddings}", warning=True)
