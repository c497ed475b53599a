"""`/steward undo SCENARIO 1h`: the preview, and the run that the admin confirms."""

from collections.abc import Sequence

from pydantic import AwareDatetime
from sqlmodel import col, select

from bot.messaging import outbox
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
from bot.skills.admin.reading import duration_named, require_admin, scenario_named
from bot.workflow import requests, runs, undo
from bot.workflow.context import transaction_of
from models.db.table import new_trace_id
from models.runs import Run, Transition

BATCH_UNDO = Scenario("admin-undo", Effect.IRREVERSIBLE, on_timeout=OnTimeout.EXPIRE, governed=False)


class Batch(Arguments):
    scenario: str
    since: AwareDatetime
    run_ids: tuple[str, ...] = ()  # `propose` fills it in, newest first


def undo_command(context: Context, words: list[str]) -> Notice:
    if len(words) < 2:
        raise Refusal(t("Name a scenario and how far back to go, as in `/steward undo booking 1h`."))
    known = {
        name.casefold() for name in transaction_of(context).registry.scenarios
    }  # a name may have spaces, as a length may
    cut = max((count for count in range(1, len(words)) if " ".join(words[:count]).casefold() in known), default=1)
    rules, length = scenario_named(transaction_of(context), " ".join(words[:cut])), " ".join(words[cut:])
    call = Call(UndoBatch.name, {"scenario": rules.name, "since": context.now - duration_named(length)})
    origin = requests.Origin(f"command:{new_trace_id()}", answer_to=outbox.Address(context.actor.id))
    if remark := runs.remark_of(requests.request(transaction_of(context).steward, context.actor, call, origin)):
        raise Refusal(remark)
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
        require_admin(context)
        name, since = scenario_named(transaction_of(context), arguments.scenario).name, Moment(arguments.since)
        found = _carried_out(context, name, arguments)
        chosen = [run for run in found if undo.can_be_undone(transaction_of(context), run)]
        left_out = _left_out([run for run in found if not undo.can_be_undone(transaction_of(context), run)])
        if not chosen:
            reason: Part = t("There is nothing to undo in {scenario} since {since}.", scenario=name, since=since)
            for one in left_out:
                reason = t("{reason}\n• {missing}", reason=reason, missing=one)
            raise Refusal(reason)
        facts = [Fact(t("To undo"), len(chosen)), Fact(t("Since"), since)]
        if total := wording.total(chosen):
            facts.append(Fact(t("Total"), total))  # not the proposal's amount: nothing is paid out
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


def _carried_out(context: Context, scenario: str, batch: Batch) -> Sequence[Run]:
    began = select(Run).join(Transition).where(Transition.state == State.EXECUTING, Transition.at >= batch.since)
    standing = col(Run.state).in_([State.SUCCEEDED, State.EXECUTING, State.HANDED_OFF])
    return context.session.exec(
        began.where(Run.scenario == scenario, standing).order_by(col(Transition.id).desc())
    ).all()


def _left_out(others: Sequence[Run]) -> list[Part]:
    states, lines = [run.state for run in others], list[Part]()
    if count := states.count(State.SUCCEEDED):
        lines.append(t("Irreversible or out of Steward's reach, so they cannot be undone: {count}.", count=count))
    if count := states.count(State.EXECUTING):
        lines.append(t("Still under way, so ask again once they are done: {count}.", count=count))
    if count := states.count(State.HANDED_OFF):
        lines.append(t("With an unknown outcome, so a person must check them: {count}.", count=count))
    return lines
