"""`/steward mode`: sets how often Steward asks a person to confirm their own requests."""

from bot.messaging import outbox
from bot.policy.permission import Mode
from bot.runtime import people
from bot.sdk import Button, Context, Notice, Part, Refusal, RunCommand, t
from bot.workflow.approval.decisions import waiting_for
from bot.workflow.context import transaction_of

DESCRIPTIONS: dict[Mode, Part] = {
    Mode.STRICT: t("Your mode is strict: Steward asks you before every change, and silence is never your yes."),
    Mode.ASK: t("Your mode is ask: Steward asks you wherever the admins have not let it act alone."),
    Mode.AUTO: t("Your mode is auto: Steward skips your confirmation of work that can be undone."),
}
LABELS: dict[Mode, Part] = {
    Mode.STRICT: t("Always ask me"),
    Mode.ASK: t("Ask as usual"),
    Mode.AUTO: t("Ask me less"),
}


def mode(context: Context, words: list[str]) -> Notice:
    allowed = [one for one in Mode if one is not Mode.AUTO or context.config.autonomy.allow_auto_mode]
    chosen = context.actor.mode if context.actor.mode in allowed else Mode.ASK
    if words:
        chosen = _set_mode(context, " ".join(words).lower(), allowed)
    others = [Button(LABELS[other], RunCommand(f"mode {other}")) for other in allowed if other is not chosen]
    return Notice(DESCRIPTIONS[chosen], buttons=others)


def _set_mode(context: Context, name: str, allowed: list[Mode]) -> Mode:
    if name not in list(Mode):
        raise Refusal(t("There is no mode “{name}”. Choose strict, ask or auto.", name=name))
    if name not in allowed:
        raise Refusal(t("Auto mode is off in this office. An admin can allow it in Steward's config."))
    with context.write() as context:
        tx = transaction_of(context)
        people.record(tx, context.actor.id).mode = name
        context.audit("mode.set", mode=name)
        for run in waiting_for(tx, context.actor):
            outbox.redraw(tx, run.id)  # a card says what happens at its timeout, which the mode affects
    return Mode(name)
