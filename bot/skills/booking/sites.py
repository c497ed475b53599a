"""Where a person works. They are asked once, where the office has several sites."""

from dataclasses import asdict

from bot.sdk import Button, Call, Command, Context, Listing, Notice, Refusal, RunCommand, t
from bot.skills.booking import resources
from models.bookings import Resource
from models.sites import HomeSite

OFFERED = 20


def known(context: Context) -> dict[str, str]:
    """The sites that have something to book, by their names in any letter case."""
    return {site.casefold(): site for site in sorted(one.site for one in resources.in_use(context) if one.site)}


def find(context: Context, called: str) -> str:
    sites = known(context)
    if site := sites.get(called.casefold()):
        return site
    if not sites:
        raise Refusal(t("This office has no sites to choose from."), field="site")
    choice = Listing(list(sites.values()))
    raise Refusal(t("There is no site called {name}. There are {choice}.", name=called, choice=choice), field="site")


def own(context: Context) -> str | None:
    home = context.session.get(HomeSite, context.actor.id)
    return known(context).get(home.site.casefold()) if home else None


def own_or_ask(context: Context, then: Call) -> str | None:
    """None where there is no choice. Once they have answered, the call is made again for them."""
    if (site := own(context)) or len(sites := known(context)) < 2:
        return site
    buttons = [Button(name, Call("choose_site", {"site": name, "then": asdict(then)})) for name in sites.values()]
    question = t("Which site do you work at? I will remember it.")
    raise Refusal(question, buttons=buttons[:OFFERED], data={"sites": list(sites.values())})


def is_at(resource: Resource, site: str | None) -> bool:
    """What has no site is at hand everywhere."""
    return not site or not resource.site or resource.site.casefold() == site.casefold()


def remember(context: Context, called: str) -> Notice:
    site = find(context, called)
    context.session.merge(HomeSite(user_id=context.actor.id, site=site))
    return Notice(t("Your site is now {site}.", site=site), small_print=[t("`/steward site` changes it.")])


def _command(context: Context, words: list[str]) -> Notice:
    if words:
        with context.write() as writing:
            return remember(writing, " ".join(words))
    sites, site = known(context), own(context)
    if not sites:
        return Notice(t("This office has no sites to choose from."))
    buttons = [Button(name, RunCommand(f"site {name}")) for name in sites.values() if name != site]
    text = t("Your site is {site}.", site=site) if site else t("Which site do you work at? I will remember it.")
    return Notice(text, buttons=buttons[:OFFERED])


COMMAND = Command("site", _command, t("Choose the site at which rooms and desks are picked for you"), "[NAME]")
