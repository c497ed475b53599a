"""`/steward feed`: a person's secret addresses, and revoking them."""

from sqlmodel import col, delete, select

from bot.sdk import Button, Code, Command, Context, Line, Notice, Part, Refusal, RunCommand, plural, t
from bot.skills.booking import resources
from models.feeds import Feed

FOLDER = "calendars"


def feed(context: Context, words: list[str]) -> Notice:
    if " ".join(words).lower() == "revoke":
        return _revoke(context)
    if context.config.public_url is None:
        raise Refusal(t("Calendar feeds are off. An admin can turn them on by setting `public_url`."))
    resource = resources.find(context, " ".join(words)) if words else None
    resource_id = resource.id if resource else None
    with context.write() as context:
        mine = select(Feed).where(Feed.user_id == context.actor.id, Feed.resource_id == resource_id)
        found = context.session.exec(mine).first() or Feed(user_id=context.actor.id, resource_id=resource_id)
        context.session.add(found)
        address = f"{str(context.config.public_url).rstrip('/')}/{FOLDER}/{found.secret}.ics"
    text: Part = t("To see your bookings in your calendar, subscribe to this address there.")
    if resource:
        text = t("To see {resource} in your calendar, subscribe to this address there.", resource=resource.name)
    return Notice(
        text,
        lines=[Line(Code(address))],
        warnings=[t("Keep it secret: whoever has the address can read the feed.")],
        small_print=[t("It goes one way: what you do in your calendar books nothing. Calendars can lag by hours.")],
        buttons=[Button(t("Revoke my addresses"), RunCommand("feed revoke"), "danger")],
    )


def _revoke(context: Context) -> Notice:
    with context.write() as context:
        count = context.session.exec(delete(Feed).where(col(Feed.user_id) == context.actor.id)).rowcount
        if not count:
            return Notice(t("You have no feed address to revoke."))
        context.audit("feeds_revoked", count=count)
    return Notice(
        plural("{count} feed address no longer works.", "{count} feed addresses no longer work.", count),
        small_print=[t("For a new one, use `/steward feed`.")],
    )


COMMAND = Command("feed", feed, t("See your bookings, or a room's, in your calendar."), "ROOM|revoke")
