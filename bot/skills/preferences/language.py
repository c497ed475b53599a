"""`/steward language`: sets the language that Steward speaks to a person, whatever their Slack is set to."""

from collections.abc import Iterator

from bot.locale.catalogue import Language, language_of
from bot.messaging import outbox
from bot.runtime import people
from bot.sdk import Actor, Button, Context, Notice, Refusal, RunCommand, t
from bot.workflow.approval.decisions import waiting_for
from bot.workflow.context import transaction_of

AUTO = "auto"
# Each in its own script, so that it can be found by someone who reads no other.
NAMES: dict[Language, str] = {"en": "English", "zh-Hant": "繁體中文", "zh-Hans": "简体中文"}


def language(context: Context, words: list[str]) -> Notice:
    person = _set_language(context, _named(" ".join(words))) if words else context.actor
    chosen, name = person.language if person.chose_language else None, NAMES[person.language]
    buttons = [Button(label, RunCommand(f"language {code}")) for code, label in NAMES.items() if code != chosen]
    if not chosen:
        return Notice(t("Steward goes by your Slack settings, and speaks {name} to you.", name=name), buttons=buttons)
    follow = Button(t("Follow Slack"), RunCommand(f"language {AUTO}"))
    return Notice(t("Steward speaks {name} to you.", name=name), buttons=[*buttons, follow])


def tell_model(context: Context) -> Iterator[str]:
    if context.actor.chose_language:
        yield f"The person has chosen {NAMES[context.actor.language]}. Answer in it, whatever language they write in."


def _named(name: str) -> Language | None:
    """Return the language that a code or a name stands for, or None for `auto`."""
    by_name = {label.casefold(): code for code, label in NAMES.items()}
    found = by_name.get(name.casefold()) or language_of(name)
    if found is None and name.lower() != AUTO:
        raise Refusal(t("There is no language “{name}”. Choose en, zh-Hant, zh-Hans or auto.", name=name))
    return found


def _set_language(context: Context, chosen: Language | None) -> Actor:
    with context.write() as context:
        tx = transaction_of(context)
        people.record(tx, context.actor.id).language = chosen
        context.audit("language.set", language=chosen or AUTO)
        for run in waiting_for(tx, context.actor):
            outbox.redraw(tx, run.id)
        return people.actor(tx, context.actor.id)
