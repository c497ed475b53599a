"""What a card warns of."""

from bot.locale import Part, t
from bot.messaging.explanations import HOLDS, explain_signal
from bot.policy.permission import PolicyDecision
from bot.workflow import runs
from bot.workflow.approval import revisions
from models.runs import Run, State


def of(run: Run, policy: PolicyDecision) -> list[Part]:
    """Return what has changed since a waiting run was first shown, and then its anomalies, signals and holds."""
    news: list[Part] = []
    if obstacle := runs.remark_of(run):
        news.append(t("As things stand, this can't be done. {why}", why=obstacle))
    if revisions.facts_changed(run):
        news.append(t("The facts have changed since this was first asked. Please check it again."))
    to_requester = run.state is State.AWAIT_CONFIRMATION
    signals = [explain_signal(signal, to_requester=to_requester) for signal in policy.signals]
    return [*news, *runs.proposal_of(run).anomalies, *signals, *(HOLDS[hold] for hold in policy.holds)]
