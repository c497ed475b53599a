"""Value types for a skill's `Settings`, which give an admin a clear message for a wrong value."""

from bot.config.file import no_such
from bot.config.hours import WrittenHours
from bot.config.schema import ADMINS, Word
from bot.config.terms import (
    DEFAULT_EMBEDDINGS,
    Amount,
    ConfigPath,
    Currency,
    EmbeddingModel,
    HttpAddress,
    UserId,
    WrittenDuration,
    ZoneName,
    is_encrypted_or_local,
    parse_duration,
)
from bot.config.working_time import USUAL_HOURS, WorkingTime
from bot.locale.catalogue import Language

__all__ = [
    "ADMINS",
    "DEFAULT_EMBEDDINGS",
    "USUAL_HOURS",
    "Amount",
    "ConfigPath",
    "Currency",
    "EmbeddingModel",
    "HttpAddress",
    "Language",
    "UserId",
    "Word",
    "WorkingTime",
    "WrittenDuration",
    "WrittenHours",
    "ZoneName",
    "is_encrypted_or_local",
    "no_such",
    "parse_duration",
]
