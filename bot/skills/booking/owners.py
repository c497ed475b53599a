"""Acting on someone else's booking. The actor stays the actor; the owner is only whose booking it is."""

import re

from bot.sdk import Actor, Context, Fact, Notice, Part, Refusal, is_person, mention, t
from bot.skills.booking import managers
from models.bookings import Resource

PERSON = re.compile(r"(?:<?@)?([UW][A-Z0-9]+)(?:\|[^>]*)?>?")


def named(context: Context, written: str | None) -> str | None:
    """The id of the person meant, or None for the actor."""
    if not written:
        return None
    if not (match := PERSON.fullmatch(written)):
        raise Refusal(t("I can't tell who {name} is. Please @-mention them.", name=written), field="owner")
    return None if match[1] == context.actor.id else match[1]


def check_may_book_for_others(context: Context, resource: Resource) -> None:
    if not managers.may_manage(context, resource):
        reason = t("Only its managers and the admins can book {resource} for someone else.", resource=resource.name)
        raise Refusal(reason, field="owner")


def check_served(owner: Actor) -> None:
    if not owner.is_served:
        raise Refusal(t("Steward serves only full members of this workspace."), field="owner")


def facts(context: Context, owner: str) -> list[Fact]:
    return [] if owner == context.actor.id else [Fact(t("Booked for"), mention(owner))]


def warnings(context: Context, owner: str) -> list[Part]:
    return [] if owner == context.actor.id else [t("This is someone else's booking. They will be told.")]


def tell(context: Context, owner: str, notice: Notice) -> None:
    if owner != context.actor.id and is_person(owner):
        context.notify(owner, notice)
