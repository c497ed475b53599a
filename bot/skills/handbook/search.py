"""The `search_handbook` tool."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from pydantic import Field

from bot.sdk import Answer, Arguments, Context, Listing, Markdown, Notice, Part, ReadTool, Refusal, t
from bot.skills.handbook.settings import HandbookSettings

if TYPE_CHECKING:
    from bot.skills.handbook.index import SearchResult

WAIT_SECONDS = 10
QUERY_CHARACTERS = 500
MIN_QUOTED_SCORE = 0.5
MIN_SURE_SCORE = 0.8  # under this, a passage is often only on a nearby subject
TIE = 0.03  # scores this close do not tell which part of a section has the answer
MAX_FILES_NAMED = 5
FOR_ADMINS_ONLY = {"", ".json", ".lock", ".toml", ".xml", ".yaml", ".yml"}  # a site's own files hold no answer


class Query(Arguments):
    query: str = Field(min_length=1, max_length=QUERY_CHARACTERS, description="One question, in a few plain words.")


class SearchHandbook(ReadTool[Query]):
    """Search the company's handbook: leave, pay, benefits, expenses, equipment, conduct and other rules.

    Answer only from the passages, and name the document that each comes from, as its `source` gives it. If none
    answers the question, say so, but first try once more in other words, or in the handbook's own language.
    """

    name = "search_handbook"
    arguments = Query

    def read(self, context: Context, arguments: Query) -> Answer:
        found = look_up(context, arguments.query)
        data: dict[str, Any] = {"passages": [asdict(hit) for hit in found.hits]}
        if found.hits and _is_weak(found):
            data["match"] = "Weak. These passages may be on a nearby subject only, so check that one answers."
        if found.keywords_only:
            data["note"] = "Search by meaning is unavailable, so only keywords were matched. Tell the person."
        if unread := _unread(found):
            data["files_that_could_not_be_read"] = unread
        return Answer(data, _notice(found), retrieval_score=found.hits[0].score if found.hits else 0.0)


def look_up(context: Context, query: str) -> SearchResult:
    from bot.skills.handbook.index import index_for

    settings = context.settings(HandbookSettings).handbook
    if not settings.path.is_dir():
        raise Refusal(t("I can't reach the handbook's folder. Please tell an admin."))
    return index_for(settings).search(query, WAIT_SECONDS)


def is_worth_quoting(found: SearchResult) -> bool:
    return bool(found.hits) and found.hits[0].score >= MIN_QUOTED_SCORE


def _is_weak(found: SearchResult) -> bool:
    return found.hits[0].score < MIN_SURE_SCORE


def _unread(found: SearchResult) -> list[str]:
    return [name for name in found.unreadable if PurePath(name).suffix.lower() not in FOR_ADMINS_ONLY][:MAX_FILES_NAMED]


def _notice(found: SearchResult) -> Notice:
    remarks: list[Part] = []
    if found.keywords_only:
        remarks.append(t("Search by meaning is unavailable just now, so I matched keywords only."))
    if unread := _unread(found):
        remarks.append(t("I couldn't read {files}.", files=Listing([*unread])))
    if not is_worth_quoting(found):
        return Notice(t("I found nothing about that in the handbook."), small_print=remarks)
    best = found.hits[0]
    tied = [hit.text for hit in found.hits[:2] if hit.source == best.source and best.score - hit.score <= TIE]
    quotation = Markdown("\n".join(f"> {line}" for line in "\n\n…\n\n".join(tied).splitlines()))
    warnings = [t("This is the closest passage I found. It may not answer your question.")] if _is_weak(found) else []
    source = t("Source: {source}", source=best.source)
    return Notice(quotation, title=t("From the handbook"), warnings=warnings, small_print=[source, *remarks])
