"""What a skill is made of. Built-in skills and a team's own use the same contract."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from pydantic import AwareDatetime, BaseModel, Field

from bot.config.problems import Problem
from bot.config.terms import Effect, Settings
from bot.locale import Link, Money, Part, t
from bot.policy.scenarios import Scenario, gravest
from bot.workflow.arguments import A
from bot.workflow.forms import FormField, fields_of
from bot.workflow.notices import Button, Call, Fact, Notice, OpenForm
from models.table import Table

if TYPE_CHECKING:
    from bot.workflow.context import Context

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
    untrusted: ClassVar[bool] = False  # its results hold text that someone else wrote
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

    def hold(self, context: Context, proposal: Proposal[A]) -> None:
        """Set something aside while an approver is awaited."""

    def release(self, context: Context, proposal: Proposal[A]) -> None:
        """Let go of what `hold` set aside. That also happens just before `commit`."""

    def fields(self, context: Context, values: Mapping[str, Any]) -> Sequence[FormField]:
        """What a person may fill in or edit."""
        return fields_of(self.arguments, values)

    def corrects(self, new: A, old: A) -> bool:
        """Whether a new request plainly takes the place of one that the person has yet to confirm."""
        return False


@dataclass(frozen=True)
class Command:
    """`/steward NAME …`. It is given the words after its name, and must answer within Slack's 3 s."""

    name: str
    run: Callable[[Context, list[str]], Notice | OpenForm]
    help: Part
    usage: str = ""
    admins_only: bool = False


@dataclass(frozen=True)
class Page:
    media_type: str
    content: bytes


Phrase = Callable[["Context", str], Call | Notice | None]
Sections = Callable[["Context"], Iterable[Notice]]
Pages = Callable[["Context", str], Page | None]


@dataclass(frozen=True)
class Skill:
    name: str
    tools: Sequence[ReadTool[Any] | WriteTool[Any]] = ()
    scenarios: Sequence[Scenario] = ()
    commands: Sequence[Command] = ()
    # Its fields are top-level keys of `steward.yml`. The skill is off while a required one is missing.
    settings: type[Settings] | None = None
    # Each takes a whole message, and gives a call, a question back, or None for all that it doesn't fully understand.
    phrases: Sequence[Phrase] = ()
    fallback: Phrase | None = None  # tried last, and only where there is no model to leave a message to
    examples: Sequence[Part] = ()  # things to say, for help
    home: Sections | None = None
    briefing: Sections | None = None
    names: Callable[[Context], Iterable[str]] | None = None  # proper names, inside which no word is sensitive
    exports: Mapping[str, Callable[[Context], Iterable[Mapping[str, Any]]]] = field(default_factory=dict)
    # By folder, what anyone may GET at `/FOLDER/NAME`. Each is given the name, and changes nothing. None is a 404.
    pages: Mapping[str, Pages] = field(default_factory=dict)
    check: Callable[[Context], Iterable[Problem]] | None = None  # before serving, and for `doctor`
    prepare: Callable[[Context], None] | None = None  # at each start, in a write transaction
    due: Callable[[Context], None] | None = None  # at each sweep, perhaps twice at once; it must be cheap when idle
    # For `steward erase`: delete what is kept for the actor, and say how many things went. Its runs are blanked too.
    erase: Callable[[Context], int] | None = None
    tables: Sequence[type[Table]] = ()  # a team's own, made at start where they are missing

    @property
    def all_scenarios(self) -> list[Scenario]:
        """One that a write tool names and the skill does not declare has that tool's effect, and is at L2."""
        scenarios, declared = list(self.scenarios), {scenario.name for scenario in self.scenarios}
        writes = [tool for tool in self.tools if isinstance(tool, WriteTool) and tool.scenario not in declared]
        for name in dict.fromkeys(tool.scenario for tool in writes):
            scenarios.append(Scenario(name, gravest(*(tool.effect for tool in writes if tool.scenario == name))))
        return scenarios
