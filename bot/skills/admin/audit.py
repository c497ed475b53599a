"""`/steward audit ID`: the history of one run, from the audit log."""

from sqlmodel import col, func, select

from bot.handoff.opening import is_private
from bot.policy.permission import Step
from bot.runtime.steward import Transaction
from bot.sdk import Button, Context, Fact, Line, Listing, Moment, Notice, Part, Refusal, RunCommand, t
from bot.skills.admin import wording
from bot.workflow import outcomes, runs
from bot.workflow.approval import revisions
from bot.workflow.context import transaction_of
from models.audit import AuditEntry
from models.conversations import ModelCall
from models.runs import Run

MAX_LINES = 60


def audit_command(context: Context, words: list[str]) -> Notice:
    """Show the run with this id or trace id, or a list if the trace led to several."""
    tx = transaction_of(context)
    if len(words) != 1:
        raise Refusal(t("Name one run, by the reference on its receipt: `/steward audit ID`."))
    name = words[0].rstrip(".")
    named = select(Run).where((col(Run.id) == name.upper()) | (col(Run.trace_id) == name.lower()))
    found = context.session.exec(named.order_by(col(Run.created_at), col(Run.key))).all()
    if not found:
        raise Refusal(t("No run has the reference or trace “{name}”.", name=name))
    if len(found) == 1:
        return _history(tx, found[0])
    lines = [
        Line(wording.summary(tx, run), [Button(t("Show its story"), RunCommand(f"audit {run.id}"))]) for run in found
    ]
    return Notice(t("That request led to {count} runs.", count=len(found)), lines=lines)


def _history(tx: Transaction, run: Run) -> Notice:
    entries = tx.session.exec(select(AuditEntry).filter_by(run_id=run.id).order_by(col(AuditEntry.id))).all()
    edits = {} if is_private(tx, run) else {one.version: one for one in revisions.of(run) if one.changes}
    events = [(Moment(entry.at), _describe_entry(entry, edits)) for entry in entries]
    lines = [Line(t("• {when}: {event}", when=when, event=event)) for when, event in events]
    if (skipped := len(lines) - MAX_LINES) > 0:
        lines[MAX_LINES // 2 : -MAX_LINES // 2] = [Line(t("And {count} more.", count=skipped))]
    facts = [Fact(t("Scenario"), run.scenario), Fact(t("Asked by"), wording.who(run.requester))]
    if run.level is not None:
        facts.append(Fact(t("Carried out at"), f"L{run.level}"))
    if run.signals:
        facts.append(
            Fact(t("Signals"), Listing([wording.HELD_BY.get(one["kind"], one["kind"]) for one in run.signals]))
        )
    if cost := tx.session.exec(select(func.sum(ModelCall.microdollars)).filter_by(trace_id=run.trace_id)).one():
        facts.append(Fact(t("Model cost"), wording.dollars(cost)))
    if remark := wording.remark(tx, run):
        facts.append(Fact(t("Why"), remark, wide=True))
    return Notice(
        t("Waiting for a decision.") if run.state in runs.WAITING else outcomes.status(run),
        title=wording.summary(tx, run),
        facts=facts,
        lines=lines,
        small_print=[t("Reference {run}, trace {trace}.", run=run.id, trace=run.trace_id)],
    )


def _describe_entry(entry: AuditEntry, edits: dict[int, revisions.Revision]) -> Part:
    who, detail = wording.who(entry.actor), entry.detail
    if entry.action == "edited" and detail["version"] in edits:
        return edits[detail["version"]].sentence
    if entry.action == "asked":
        return _describe_asking(entry)
    if entry.action == "approved" and detail.get("seat", entry.actor) != entry.actor:
        return t("{who} approved it, covering for {away}.", who=who, away=wording.who(detail["seat"]))
    fields: list[Part] = [name.removesuffix("_id").replace("_", " ") for name in detail.get("fields", ())]
    events = {
        "requested": t("{who} asked for it.", who=who),
        "confirmed": t("{who} confirmed it.", who=who),
        "approved": t("{who} approved it.", who=who),
        "edited": t("{who} changed {fields}.", who=who, fields=Listing(fields)),
        "facts_changed": t("The facts had changed, so earlier answers no longer counted."),
        "question_asked": t("{who} asked the requester a question.", who=who),
        "question_answered": t("{who} answered it.", who=who),
        "rejected": t("{who} rejected it.", who=who),
        "withdrawn": t("{who} withdrew it.", who=who),
        "escalated": t("Nobody had answered, so it was escalated."),
        "timed_out": t("Nobody answered, so it was decided by timeout."),
        "expired": t("It expired."),
        "denied": t("It turned out not to be possible."),
        "no_answer": t("The other system did not answer, so another try was due."),
        "succeeded": t("Steward carried it out."),
        "failed": t("It failed."),
        "handed_off": t("It was handed to a person."),
        "ticket_opened": t("A ticket was opened."),
        "ticket_shared": t("The requester shared the ticket's details."),
        "ticket_claimed": t("{who} claimed the ticket.", who=who),
        "ticket_replied": t("{who} replied on the ticket.", who=who),
        "ticket_escalated": t("The ticket was overdue, so it was escalated."),
        "ticket_handed_on": t("The ticket changed hands, as a cover began or ended."),
        "ticket_freed": t("The ticket was freed, since its claimer was not there."),
        "ticket_restated": t("The facts on the ticket had changed, so it was redrawn."),
        "ticket_carried_out": t("{who} asked Steward to carry it out.", who=who),
        "ticket_happened": t("{who} has checked that it went through.", who=who),
        "ticket_did_not_happen": t("{who} has checked that it did not go through.", who=who),
        "ticket_sent_to_admins": t("The ticket was sent to the admins."),
        "ticket_sent_on": t("The ticket was sent to more people."),
        "ticket_declined": t("{who} said that it cannot be done.", who=who),
        "ticket_cancelled": t("The ticket was cancelled."),
        "ticket_resolved": t("{who} resolved the ticket.", who=who),
        "reported": t("{who} reported the outcome.", who=who),
        "undeliverable": t("A message about it could not be delivered."),
        "undo_asked": t("{who} asked to undo it.", who=who),
        "undo_refused": t("It could not be undone."),
        "undone": t("It was undone."),
        "batch_undone": t("The batch was finished, with {count} undone.", count=detail.get("undone", 0)),
    }
    return events.get(entry.action) or t("{who}: {event}", who=who, event=entry.action.replace("_", " "))


def _describe_asking(entry: AuditEntry) -> Part:
    level = entry.detail["level"]
    if entry.detail["step"] == Step.CONFIRM:
        asked = t("Steward asked the requester to confirm, at {level}.", level=level)
    elif stage := entry.detail.get("stage"):
        asked = t("Steward asked the stage “{stage}”, at {level}.", stage=stage.rpartition(":")[0], level=level)
    else:
        asked = t("Steward asked the approvers, at {level}.", level=level)
    if held := [wording.HELD_BY.get(kind, kind) for kind in entry.detail["held_by"]]:
        return t("{asked} It was held by {what}.", asked=asked, what=Listing(held))
    return asked
