"""The handbook skill's part of `steward.yml`, and its checks."""

from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from bot.sdk import Context, Problem, Settings
from bot.sdk.settings import DEFAULT_EMBEDDINGS, ConfigPath, EmbeddingModel

PATH, EMBEDDINGS = ("handbook", "path"), ("handbook", "embeddings")
READING_WAIT_SECONDS = 10  # then Steward starts, and reads on meanwhile
NO_EXTRA = "embeddings are not installed; install Steward with its `embeddings` extra, or set `embeddings: off`"


class Handbook(Settings):
    path: ConfigPath
    embeddings: EmbeddingModel = DEFAULT_EMBEDDINGS


class HandbookSettings(Settings):
    handbook: Handbook


def missing_folder(settings: Handbook) -> list[Problem]:
    mend = f"there is no folder {settings.path}; create it, or correct the path"
    return [] if settings.path.is_dir() else [Problem(PATH, mend)]


def check(context: Context) -> Iterator[Problem]:
    """Yield problems with the folder, its files and the embeddings. It runs at each start, so it loads no model."""
    from bot.skills.handbook.folder import folder_at

    settings = context.settings(HandbookSettings).handbook
    if missing := missing_folder(settings):
        yield from missing
        return
    documents = folder_at(settings.path)
    documents.refresh(READING_WAIT_SECONDS)
    for sentence in documents.remarks():
        yield Problem(PATH, sentence, warning=True)
    if not documents.passages:
        yield Problem(PATH, "nothing here can be searched; add Markdown, text, HTML, PDF or DOCX", warning=True)
    if settings.embeddings and not find_spec("onnxruntime"):
        yield Problem(EMBEDDINGS, f"search is by keywords only: {NO_EXTRA}", warning=True)
    elif isinstance(settings.embeddings, Path) and not settings.embeddings.is_dir():
        yield Problem(EMBEDDINGS, f"search is by keywords only: there is no folder {settings.embeddings}", warning=True)
