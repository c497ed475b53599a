"""What a skill is made of. Built-in skills and a team's own use the same contract."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import AwareDatetime, BaseModel, Field

from bot.config.terms import Effect
from bot.contract.arguments import A
from bot.contract.context import Context
from bot.contract.forms import FormField, fields_of
from bot.contract.notices import Button, Fact, Notice
from bot.locale import Link, Money, Part, t

Intent = TypeVar("Intent")


class Proposal(BaseModel, Generic[Intent], frozen=True, extra="forbid"):
    """What a write would do. Code writes it from stored data, and the card shows just this."""

    arguments: Intent  # exactly what `commit` will be given
    question: Part
    recommendation: Part
    impact: Part  # of not deciding
    facts: Sequence[Fact] = ()
    evidence: Sequence[Link] = ()
    anomalies: Sequence[Part] = ()
    reason: Part | None = None
    model_reason: str = ""  # the one part that the model writes
    scenario: str | None = None  # where it is not the tool's own
    subject: str | None = None  # what it is about, such as an order; the loss cap counts by it
    amount: Money | None = None
    already_given: Money | None = None  # to the subject, by the outside system's own records
    stale_at: AwareDatetime | None = None
    approvers: str | None = None  # a group that must approve at any level, by one of the skill's rules
    unasked: bool = False  # an offer: it needs the person's own yes at any level


class Receipt(BaseModel, frozen=True, extra="forbid"):
    """What a commit did. `data` is what `undo` needs, and the model is told it too."""

    text: Part
    data: Mapping[str, Any] = Field(default_factory=dict)
    facts: Sequence[Fact] = ()
    buttons: Sequence[Button] = ()


@dataclass(frozen=True)
class Answer:
    """What a read found: `data` for the model, and `notice` for a person who asked with no model between."""

    data: Any
    notice: Notice | None = None
    retrieval_score: float | None = None


class CommitMode(StrEnum):
    """How a write may be delivered, which decides what Steward does after a try that got no answer."""

    LOCAL = "local"  # inside the run's own transaction, so no try is ever unclear
    IDEMPOTENT = "idempotent"  # sent again under the same key, and in the end handed to a person
    AT_MOST_ONCE = "at_most_once"  # never sent again, and handed to a person at once


class Tool(Generic[A]):
    """The class's docstring is what the model is told of it."""

    name: ClassVar[str]
    arguments: type[A]
    scenario: ClassVar[str]
    private: ClassVar[bool] = False  # asked for in a channel, it is answered by direct message
    hidden: ClassVar[bool] = False  # from the model; buttons and commands still reach it

    def secrets(self, given: Mapping[str, Any]) -> Sequence[str]:
        """The arguments of this call that are kept from approvers and the model. It is then answered in private."""
        return ()


class ReadTool(Tool[A]):
    scenario = "lookup"
    untrusted: ClassVar[bool] = True  # its results hold text that someone else wrote
    computes: ClassVar[bool] = False  # its result follows from its arguments, and is a source only if they have one

    def read(self, context: Context, arguments: A) -> Answer:
        raise NotImplementedError


class WriteTool(Tool[A]):
    effect: ClassVar[Effect]
    outside: ClassVar[bool] = False  # it commits over the network, with `context.idempotency_key` on every try
    editable: ClassVar[bool] = True
    approve_label: ClassVar[Part] = t("Approve")
    edit_label: ClassVar[Part] = t("Edit")
    form_title: ClassVar[Part] = t("Edit the request")

    def propose(self, context: Context, arguments: A) -> Proposal[A]:
        """Look things up and change nothing. For an outside tool it is asked again just before the commit."""
        raise NotImplementedError

    def commit(self, context: Context, proposal: Proposal[A]) -> Receipt:
        """Carry out the approved version. A local tool runs inside the run's transaction, and checks again here."""
        raise NotImplementedError

    def undo(self, context: Context, receipt: Receipt) -> None:
        """Take it back, or refuse if the target has changed since."""
        raise NotImplementedError

    def hold(self, context: Context, proposal: Proposal[A]) -> datetime | None:
        """Set something aside while an approver is awaited. A returned time replaces the proposal's `stale_at`."""
        return None

    def release(self, context: Context, proposal: Proposal[A]) -> None:
        """Let go of what `hold` set aside. That also happens just before `commit`."""

    def fields(self, context: Context, values: Mapping[str, Any]) -> Sequence[FormField]:
        """What a person may fill in or edit."""
        return fields_of(self.arguments, values)

    def corrects(self, new: A, old: A) -> bool:
        """Whether a new request plainly takes the place of one that the person has yet to confirm."""
        return False
