"""The tool for one kind of request. Its commit opens a ticket for the group that fulfils it."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, Literal

from babel.numbers import get_currency_precision

from bot.sdk import (
    Context,
    Day,
    Effect,
    Fact,
    FormField,
    Listing,
    Mention,
    Money,
    Option,
    Part,
    Proposal,
    Receipt,
    Refusal,
    WriteTool,
    t,
)
from bot.skills.requests.arguments import Entries, arguments_for
from bot.skills.requests.settings import Kind, RequestsSettings, title_of, tool_name

INPUTS: dict[str, Literal["text", "long_text", "amount", "day", "choice", "person"]] = {
    "text": "text",
    "long_text": "long_text",
    "number": "amount",
    "money": "amount",
    "date": "day",
    "choice": "choice",
    "person": "person",
}
SMALLEST_NUMBER = Decimal("0.000001")
MOST_IN_HEADLINE, LONGEST_IN_HEADLINE = 3, 60  # values, and characters in each


class Request(WriteTool[Entries]):
    effect = Effect.REVOCABLE
    private = True  # what someone asks for is not the business of the channel where they ask

    def __init__(self, name: str, kind: Kind) -> None:
        self.kind, self.title = kind, title_of(name, kind)
        self.name, self.scenario, self.form_title = tool_name(name), name, self.title
        self.description = " ".join(filter(None, [f"Make a request: {self.title}.", kind.description]))
        self.arguments = arguments_for(kind)

    def fields(self, context: Context, values: Mapping[str, Any]) -> Sequence[FormField]:
        return [
            FormField(
                name,
                self.kind.label_of(name),
                INPUTS[field.type],
                values.get(name),
                [Option(option, option) for option in field.options],
                field.optional,
                self._hint(context, name),
            )
            for name, field in self.kind.fields.items()
        ]

    def propose(self, context: Context, arguments: Entries) -> Proposal[Entries]:
        values = self._checked(context, arguments)
        shown = {name: self._shown(context, name, value) for name, value in values.items()}
        wide, about = self.kind.named("long_text"), self._headline(shown)
        facts = [Fact(self.kind.label_of(name), value, wide=name in wide) for name, value in shown.items()]
        amount = next((value for value in shown.values() if isinstance(value, Money)), None)
        could_cost_anything = self.kind.amount is not None and amount is None
        return Proposal(
            arguments=arguments.model_copy(update=values),
            question=t("{request}?", request=about),
            recommendation=about,
            # The group is a fact, so that an earlier yes doesn't count once config names another.
            facts=[*facts, Fact(t("To be done by"), self.kind.fulfil)],
            evidence=context.files,
            amount=amount,
            approvers=context.rules(self.scenario).approvers if could_cost_anything else None,
            confidential=self.kind.private,
        )

    def commit(self, context: Context, proposal: Proposal[Entries]) -> Receipt:
        *facts, group = proposal.facts  # as they were approved, whatever config says by now
        if proposal.evidence:
            facts.append(Fact(t("Attached"), Listing([*proposal.evidence]), wide=True))
        self._checked(context, proposal.arguments)
        ticket = context.open_ticket(str(group.value), proposal.recommendation, facts)
        text = t("{request} is with {group}.", request=proposal.recommendation, group=group.value)
        return Receipt(text=text, ticket=ticket)

    def undo(self, context: Context, receipt: Receipt) -> None:
        """There is only the ticket to take back, which Steward cancels."""

    def widens(self, new: Entries, old: Entries) -> bool:
        """Return whether an edit raises or empties a number, adds days, or names another person or choice."""
        now, before = dict(new), dict(old)
        changed = [name for name in now if now[name] != before[name]]
        return any(self._asks_for_more(name, now[name], before[name]) for name in changed) or super().widens(new, old)

    def _asks_for_more(self, name: str, now: Any, before: Any) -> bool:
        start, end = self.kind.period or (None, None)
        if name == start:
            return None in (now, before) or now < before
        if name in (end, *self.kind.named("number", "money")):
            return None in (now, before) or now > before
        return name in self.kind.named("person", "choice")

    def _checked(self, context: Context, arguments: Entries) -> dict[str, Any]:
        """Return the values that were given, with each number written one way. Refuse those that cannot be meant."""
        values = {name: value for name, value in arguments if value is not None}
        for name in (name for name in self.kind.named("number") if name in values):
            if (number := values[name].quantize(SMALLEST_NUMBER)) != values[name]:
                raise Refusal(t("This number has too many digits."), field=name)
            values[name] = number.normalize() + 0  # the sum has no exponent, and no sign if it is zero
        if (money := self.kind.amount) and money in values:
            currency = self.kind.currency(context)
            unit = Decimal(1).scaleb(-get_currency_precision(currency))
            if (amount := values[money].quantize(unit)) != values[money]:
                raise Refusal(t("The amount must be a multiple of {unit}.", unit=Money(unit, currency)), field=money)
            values[money] = abs(amount)
        start, end = self.kind.period or ("", "")
        if start in values and end in values and values[end] < values[start]:
            words = t("{end} is before {start}.", end=self.kind.label_of(end), start=self.kind.label_of(start))
            raise Refusal(words, field=end)
        return values

    def _shown(self, context: Context, name: str, value: Any) -> Part:
        match self.kind.fields[name].type:
            case "money":
                return Money(value, self.kind.currency(context))
            case "date":
                return Day(value)
            case "person":
                return Mention(value)
            case _:
                return str(value)

    def _headline(self, shown: Mapping[str, Part]) -> Part:
        """Return the title with the first required values, and then the numbers and the amount.

        It stands for the request in lists, and tells it from one that was rejected.
        """
        short = self.kind.named("text", "choice", "person", "date")
        required = [name for name in short if not self.kind.fields[name].optional]
        telling = required or [*short, *self.kind.named("long_text")]
        values = {name: shown[name] for name in telling if name in shown}
        start, end = self.kind.period or ("", "")
        if start in values and end in values and (last := values.pop(end)) != values[start]:
            values[start] = t("{first} – {last}", first=values[start], last=last)
        parts = [_shortened(value) for value in values.values()][:MOST_IN_HEADLINE]
        numbers = [name for name in self.kind.named("number") if name in shown][:MOST_IN_HEADLINE]
        parts += [t("{first} {second}", first=self.kind.label_of(name), second=shown[name]) for name in numbers]
        parts += [value for value in shown.values() if isinstance(value, Money)]
        return t("{label}: {value}", label=self.title, value=Listing(parts, with_and=False)) if parts else self.title

    def _hint(self, context: Context, name: str) -> Part | None:
        field = self.kind.fields[name]
        if field.type != "money":
            return field.hint
        currency = t("In {currency}.", currency=self.kind.currency(context))
        return t("{first} {second}", first=currency, second=field.hint) if field.hint else currency


def _shortened(value: Part) -> Part:
    if not isinstance(value, str):
        return value
    line = " ".join(value.split())
    return line if len(line) <= LONGEST_IN_HEADLINE else f"{line[:LONGEST_IN_HEADLINE]}…"


def make_tools(settings: RequestsSettings) -> list[Request]:
    return [Request(name, kind) for name, kind in settings.requests.items()]
