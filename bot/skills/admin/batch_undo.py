"""`/steward undo SCENARIO 1h`: the command, and the preview that the admin confirms. `batches` does the undoing."""

from collections.abc import Sequence
from datetime import datetime

from pydantic import AwareDatetime
from sqlmodel import col, select

from bot.runtime.steward import Transaction
from bot.sdk import (
    Arguments,
    Call,
    Context,
    Effect,
    Fact,
    Moment,
    Notice,
    OnTimeout,
    Part,
    Proposal,
    Receipt,
    Refusal,
    Scenario,
    State,
    WriteTool,
    plural,
    t,
)
from bot.skills.admin import batches, wording
from bot.skills.admin.commands import read_duration, read_scenario, require_admin, start_run
from bot.workflow import undo
from bot.workflow.context import transaction_of
from models.runs import Run, Transition

BATCH_UNDO = Scenario("admin-undo", Effect.IRREVERSIBLE, on_timeout=OnTimeout.EXPIRE, governed=False)


class Batch(Arguments):
    scenario: str
    since: AwareDatetime
    run_ids: tuple[str, ...] = ()  # filled in by `propose`, newest first


def undo_command(context: Context, words: list[str]) -> Notice:
    if len(words) < 2:
        raise Refusal(t("Name a scenario and how far back to go, as in `/steward undo booking 1h`."))
    tx = transaction_of(context)
    # A scenario's name and a length of time may both have spaces, so split after the longest known name.
    known = {name.casefold() for name in tx.registry.scenarios}
    cut = max((count for count in range(1, len(words)) if " ".join(words[:count]).casefold() in known), default=1)
    rules, length = read_scenario(tx, " ".join(words[:cut])), read_duration(" ".join(words[cut:]))
    start_run(context, Call(UndoBatch.name, {"scenario": rules.name, "since": context.now - length}))
    return Notice(t("The preview is on its way to your direct messages. Nothing is undone until you confirm it."))


class UndoBatch(WriteTool[Batch]):
    """Undo what a scenario has done since some moment."""

    name = "undo_batch"
    arguments = Batch
    scenario = BATCH_UNDO.name
    effect = Effect.IRREVERSIBLE
    editable = False
    hidden = True
    approve_label = t("Undo them")

    def propose(self, context: Context, arguments: Batch) -> Proposal[Batch]:
        tx = transaction_of(context)
        require_admin(context)
        name, since = read_scenario(tx, arguments.scenario).name, Moment(arguments.since)
        found = _runs_since(tx, name, arguments.since)
        chosen = [run for run in found if undo.can_be_undone(tx, run)]
        left_out = _left_out([run for run in found if not undo.can_be_undone(tx, run)])
        if not chosen:
            reason = t("There is nothing to undo in {scenario} since {since}.", scenario=name, since=since)
            raise Refusal(wording.with_bullets(reason, left_out))
        facts = [Fact(t("To undo"), len(chosen)), Fact(t("Since"), since)]
        if total := wording.total(chosen):
            facts.append(Fact(t("Total"), total))  # not the proposal's `amount`, as nothing is paid out
        count = len(chosen)
        return Proposal(
            arguments=Batch(scenario=name, since=arguments.since, run_ids=tuple(run.id for run in chosen)),
            question=plural("Undo {count} run of {name}?", "Undo {count} runs of {name}?", count, name=name),
            recommendation=plural("Undo {count} run of {name}", "Undo {count} runs of {name}", count, name=name),
            impact=t("Until you confirm, they all stand. Whatever is done after this preview is left alone."),
            facts=[*facts, Fact(t("Afterwards"), t("What is undone would have to be asked for again."), wide=True)],
            anomalies=left_out,
            unasked=True,
        )

    def commit(self, context: Context, proposal: Proposal[Batch]) -> Receipt:
        require_admin(context)
        run_ids = proposal.arguments.run_ids
        batches.start(context, run_ids)
        text = plural("Undoing {count} run. A report follows.", "Undoing {count} runs. A report follows.", len(run_ids))
        return Receipt(text=text)


def _runs_since(tx: Transaction, scenario: str, since: datetime) -> Sequence[Run]:
    """Return the scenario's runs that began to commit since then and may still be in effect, newest first."""
    began = select(Run).join(Transition).where(Transition.state == State.EXECUTING, Transition.at >= since)
    in_effect = col(Run.state).in_([State.SUCCEEDED, State.EXECUTING, State.HANDED_OFF])
    return tx.session.exec(began.where(Run.scenario == scenario, in_effect).order_by(col(Transition.id).desc())).all()


def _left_out(others: Sequence[Run]) -> list[Part]:
    """Return a warning for each reason why some of the runs cannot be undone."""
    states, lines = [run.state for run in others], list[Part]()
    if count := states.count(State.SUCCEEDED):
        lines.append(t("Irreversible or out of Steward's reach, so they cannot be undone: {count}.", count=count))
    if count := states.count(State.EXECUTING):
        lines.append(t("Still under way, so ask again once they are done: {count}.", count=count))
    if count := states.count(State.HANDED_OFF):
        lines.append(t("With an unknown outcome, so a person must check them: {count}.", count=count))
    return lines
