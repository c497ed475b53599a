"""Read tools and write tools, and what they return."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import AwareDatetime, BaseModel, Field

from bot.config.terms import Effect
from bot.contract.arguments import A, Arguments
from bot.contract.context import Context, Pending
from bot.contract.forms import FormField, fields_of
from bot.contract.notices import Button, Fact, Notice
from bot.locale import Link, Money, Part, t

Intent = TypeVar("Intent")


class Proposal(BaseModel, Generic[Intent], frozen=True, extra="forbid"):
    """What a write would do. The tool's code makes it from stored data, and the card shows just this."""

    arguments: Intent  # exactly what `commit` will be given
    question: Part
    recommendation: Part
    impact: Part = ""  # of not deciding, where there is more to say than that nothing happens
    facts: Sequence[Fact] = ()
    evidence: Sequence[Link] = ()
    forwarded: str = ""  # someone else's message that led to it, from `context.forwarded`
    anomalies: Sequence[Part] = ()
    reason: Part | None = None
    model_reason: str = ""  # the one part that the model writes
    scenario: str | None = None  # where it is not the tool's own
    effect: Effect | None = None  # where it is more severe than the tool's own
    subject: str | None = None  # what it is about, such as an order; the loss cap counts by it
    amount: Money | None = None
    already_given: Money | None = None  # to the subject, by the outside system's own records
    stale_at: AwareDatetime | None = None
    open_until_stale: bool = False  # the requester has until `stale_at` to confirm, whatever the timeout
    approvers: str | None = None  # a group that must approve at any level, by one of the skill's rules
    unasked: bool = False  # an offer: it needs the person's own yes at any level
    needs_answer: bool = False  # where someone is asked, a timeout never carries it out
    confidential: bool = False  # of a private tool: admins' lists leave out what it holds, even if it has approvers
    editable: bool = True  # whether this one may be edited, if its tool's proposals may
    on_behalf_of: str | None = None  # the member for whom an agent asks, who then cannot approve
    # What `propose` found, as JSON, for `commit` and the next `propose`. No caller can set or see it.
    data: Mapping[str, Any] = Field(default_factory=dict)


class Receipt(BaseModel, frozen=True, extra="forbid"):
    """What a commit did. `data` is what `undo` needs, and the model is told it too."""

    text: Part
    data: Mapping[str, Any] = Field(default_factory=dict)
    facts: Sequence[Fact] = ()
    buttons: Sequence[Button] = ()
    ticket: str | None = None  # in which the work goes on; the requester's post of it takes this receipt's place
    may_fail_until: AwareDatetime | None = None  # the other system can still reverse it, so `verify` is called


@dataclass(frozen=True)
class Answer:
    """What a read found: `data` is for the model, and `notice` for a person whose request the router took."""

    data: Any
    notice: Notice | None = None
    retrieval_score: float | None = None


class CommitMode(StrEnum):
    """How a write may be delivered, which decides what Steward does after a try that got no answer."""

    LOCAL = "local"  # inside the run's own transaction, so no try is ever unclear
    IDEMPOTENT = "idempotent"  # sent again under the same key, and in the end handed to a person
    AT_MOST_ONCE = "at_most_once"  # never sent again, and handed to a person at once


class Tool(Generic[A]):
    """What all tools share. Each attribute may be set on the class or on an instance."""

    name: str
    description: str  # for the model; the class's docstring if it is not set
    arguments: type[A]
    scenario: str  # the name by which admins set its level
    private: bool = False  # asked for in a channel, it is answered by direct message
    hidden: bool = False  # from the model; buttons and commands still reach it
    on_demand: bool = False  # it is rarely needed, so the model is shown it only once it looks for it
    untrusted: bool = False  # its results hold text that someone else wrote

    def secrets(self, given: Mapping[str, Any]) -> Sequence[str]:
        """Return the names of this call's arguments that approvers and the model must not see."""
        return ()


class ReadTool(Tool[A]):
    """A tool that looks something up. It needs no approval, and cannot write."""

    scenario = "lookup"
    untrusted = True
    computes: bool = False  # it only calculates, so the guards trust its result only if they trust its arguments

    def read(self, context: Context, arguments: A) -> Answer:
        """Return what was asked for, or raise a `Refusal`."""
        raise NotImplementedError


class WriteTool(Tool[A]):
    """A tool that changes something. It proposes, and commits only what policy and people have approved."""

    effect: Effect
    outside: bool = False  # short for `commit_mode = CommitMode.IDEMPOTENT`
    has_undo: bool = True  # without one, it counts as irreversible unless config gives its scenario a milder effect
    editable: bool = True
    approve_label: Part = t("Approve")
    edit_label: Part = t("Edit")
    form_title: Part = t("Edit the request")

    @cached_property  # so that a subclass or an instance can simply assign another
    def commit_mode(self) -> CommitMode:
        return CommitMode.IDEMPOTENT if self.outside else CommitMode.LOCAL

    def propose(self, context: Context, arguments: A) -> Proposal[A]:
        """Return what the call would do, and change nothing. An outside tool is asked again before its commit."""
        raise NotImplementedError

    def commit(self, context: Context, proposal: Proposal[A]) -> Receipt | Pending:
        """Carry out the approved proposal. Check again what `propose` checked, since hours may have passed."""
        raise NotImplementedError

    def undo(self, context: Context, receipt: Receipt) -> Pending | None:
        """Take back what `commit` did, or refuse if its target has changed since."""
        raise NotImplementedError

    def verify(self, context: Context, proposal: Proposal[A], receipt: Receipt) -> None:
        """Raise `Failure` if the work has failed since, or `UnknownOutcome` if a person should look at it."""

    def hold(self, context: Context, proposal: Proposal[A]) -> datetime | None:
        """Set something aside while an approver is awaited. A returned time replaces the proposal's `stale_at`."""
        return None

    def release(self, context: Context, proposal: Proposal[A]) -> None:
        """Let go of what `hold` set aside. This is also called just before `commit`, and after a `Pending` one."""

    def fields(self, context: Context, values: Mapping[str, Any]) -> Sequence[FormField]:
        """Return the fields that a person may fill in or edit."""
        return fields_of(self.arguments, values)

    def corrects(self, new: A, old: A) -> bool:
        """Return whether a new request plainly replaces one that the person has yet to confirm."""
        return False

    def amend(self, context: Context, arguments: A, words: str) -> Mapping[str, Any] | None:
        """Return a waiting request's arguments as corrected by words such as "3pm", or None if those are unclear."""
        return None

    def widens(self, new: A, old: A) -> bool:
        """Return whether an approver's edit asks for more than the requester did. A higher `amount` always does."""
        return any(_period(new, kind) > _period(old, kind) for kind in (date, datetime))


def _period(arguments: Arguments, kind: type[date]) -> timedelta:
    """Return the time from the earliest to the latest of the arguments that are days, or of those that are moments."""
    times = [value for _, value in arguments if type(value) is kind]
    return max(times) - min(times) if times else timedelta()


def description_of(tool: Tool[Any]) -> str:
    """Return what the model is told about the tool."""
    description = getattr(tool, "description", None)
    return description if isinstance(description, str) else " ".join((type(tool).__doc__ or "").split())
