"""Arguments that several tools take, described once for the model."""

from typing import Annotated

from pydantic import Field

from bot.workflow.arguments import LocalTime

ResourceId = Annotated[str, Field(min_length=1, max_length=200, description="The resource's id, name or alias.")]
Start = Annotated[LocalTime, Field(description="Such as 2030-01-31T14:00. With no offset, the person's local time.")]
End = Annotated[LocalTime, Field(description="Written like start. If the person gave no end, an hour after start.")]
Title = Annotated[
    str,
    Field(min_length=1, max_length=10_000, description="What it is for, in the person's words; else just 'Meeting'."),
]
