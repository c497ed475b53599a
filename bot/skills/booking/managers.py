"""Who looks after a resource: the admins, and the managers of its site."""

from bot.sdk import Context, Refusal, t
from bot.skills.booking import resources
from bot.skills.booking.settings import BookingSettings
from models.bookings import Resource


def may_manage(context: Context, resource: Resource) -> bool:
    return context.actor.is_admin or context.actor.id in of_site(context, resource.site)


def of_site(context: Context, name: str | None) -> frozenset[str]:
    site = context.settings(BookingSettings).site(name)
    return context.config.people_in(site.managers if site else ())


def check_manages_any(context: Context) -> None:
    sites = context.settings(BookingSettings).sites
    if not (context.actor.is_admin or any(context.actor.id in of_site(context, name) for name in sites)):
        raise Refusal(t("Only a site's managers and the admins can do this."))


def find_managed(context: Context, called: str) -> Resource:
    resource = resources.find(context, called)
    if not may_manage(context, resource):
        reason = t("Only its site's managers and the admins can close or reopen {resource}.", resource=resource.name)
        raise Refusal(reason, field="resource_id")
    return resource
