"""The site at which a person works. Where the office has several, each person is asked once."""

from dataclasses import asdict

from bot.sdk import Button, Call, Context, Listing, Notice, Refusal, t
from bot.skills.booking.domain.catalogue import catalogue
from bot.skills.booking.settings import BookingSettings, SiteSettings
from models.bookings import HomeSite, Resource

MAX_BUTTONS = 20


def known(context: Context) -> dict[str, str]:
    """Return the names of the sites that have something to book, keyed by their lower-case form."""
    return {site.casefold(): site for site in catalogue(context).sites}


def find(context: Context, called: str) -> str:
    sites = known(context)
    if site := sites.get(called.casefold()):
        return site
    if not sites:
        raise Refusal(t("This office has no sites to choose from."), field="site")
    choice = Listing(list(sites.values()))
    raise Refusal(t("There is no site called {name}. There are {choice}.", name=called, choice=choice), field="site")


def own(context: Context) -> str | None:
    """Return the actor's site, if they have chosen one that still exists."""
    home = context.session.get(HomeSite, context.actor.id)
    return known(context).get(home.site.casefold()) if home else None


def workplace(context: Context) -> SiteSettings | None:
    """Return the settings of the actor's site. Nothing is read unless some site has working time of its own."""
    settings = context.settings(BookingSettings)
    return settings.site(own(context)) if any(site.is_own for site in settings.sites.values()) else None


def notes(context: Context) -> list[str]:
    """Return the line that tells the model the actor's site."""
    return [f"Their site: {site}"] if (site := own(context)) else []


def own_or_ask(context: Context, then: Call) -> str | None:
    """Return the actor's site, or None if the office has fewer than two.

    If they have yet to choose, refuse with a button for each site. Pressing one stores it and makes the call `then`.
    """
    if (site := own(context)) or len(sites := known(context)) < 2:
        return site
    buttons = [Button(name, Call("choose_site", {"site": name, "then": asdict(then)})) for name in sites.values()]
    question = t("Which site do you work at? I will remember it.")
    raise Refusal(question, buttons=buttons[:MAX_BUTTONS], data={"sites": list(sites.values())})


def is_at(resource: Resource, site: str | None) -> bool:
    """Return whether the resource is at the site. One with no site counts as being at all of them."""
    return not site or not resource.site or resource.site.casefold() == site.casefold()


def remember(context: Context, called: str) -> Notice:
    """Store the actor's site, and return a notice that says so."""
    site = find(context, called)
    context.session.merge(HomeSite(user_id=context.actor.id, site=site))
    return Notice(t("Your site is now {site}.", site=site), small_print=[t("`/steward site` changes it.")])
