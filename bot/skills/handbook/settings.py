"""The `handbook` section of `steward.yml`."""

from pathlib import Path

from pydantic import ValidationInfo, field_validator

from bot.sdk import Settings
from bot.sdk.settings import ConfigPath

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
NO_EXTRA = "embeddings are not installed; install Steward with its `embeddings` extra, or set `embeddings: off`"


class Handbook(Settings):
    path: ConfigPath
    embeddings: str | Path | None = DEFAULT_MODEL  # a name on the hub, a folder, or off

    @field_validator("embeddings", mode="before")
    @classmethod
    def _model(cls, value: object, info: ValidationInfo) -> str | Path | None:
        if value in (False, None, "off"):
            return None
        if value in (True, "on"):
            return DEFAULT_MODEL
        if not isinstance(value, str) or not value.strip():
            raise ValueError("write a model's name on Hugging Face, the path of its folder, or off")
        folder = Path((info.context or {}).get("folder", ".")) / Path(value).expanduser()
        return folder if folder.is_dir() or value.startswith((".", "/", "~")) else value


class HandbookSettings(Settings):
    handbook: Handbook
