"""Shows managers the bookings of people who have left.

Slack is asked about each person with a booking ahead once a day, a few at a time.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from sqlmodel import col, select

from bot.sdk import Button, Call, Command, Context, DirectoryDown, Line, Notice, is_person, plural, t
from bot.skills.booking import bookings, managers, stranded
from models.bookings import ACTIVE, Booking, Resource, Status
from models.sites import Round

NAME = "leavers"
AT_A_TIME, PAUSE, EVERY = 10, timedelta(minutes=1), timedelta(days=1)
LISTED = 20


def look_for(context: Context) -> None:
    owners = _next_owners(context) if _is_due(context) else []
    for owner in filter(is_person, owners):
        try:
            context.acting_for(owner, refresh=True)
        except DirectoryDown:
            break  # the next round comes back to them
    if owners:
        with context.write() as writing:
            _tell_managers(writing, owners)


def _is_due(context: Context) -> bool:
    due_at = context.session.exec(select(Round.due_at).where(Round.name == NAME)).first()
    return due_at is None or due_at <= context.now


def _next_owners(context: Context) -> Sequence[str]:
    """Taken in a write, so that two sweeps at once don't ask about the same people."""
    with context.write() as writing:
        if not _is_due(writing):
            return []
        turn = writing.session.get(Round, NAME) or Round(name=NAME, due_at=writing.now)
        later = select(Booking.user_id).where(
            col(Booking.user_id) > turn.reached, col(Booking.end) > writing.now, ACTIVE
        )
        owners = writing.session.exec(later.distinct().order_by(Booking.user_id).limit(AT_A_TIME)).all()
        goes_on = len(owners) == AT_A_TIME
        turn.reached, turn.due_at = (owners[-1], writing.now + PAUSE) if goes_on else ("", writing.now + EVERY)
        writing.session.add(turn)
        return owners


def _tell_managers(context: Context, owners: Sequence[str]) -> None:
    gone = context.departed_people()
    query = stranded.ahead(context).where(col(Booking.user_id).in_(gone.intersection(owners)))
    by_manager: defaultdict[str, list[tuple[Booking, Resource]]] = defaultdict(list)
    for booking, resource in stranded.untold(context, query, NAME):
        for manager in managers.of_site(context, resource.site) - gone or set(context.config.admins) - gone:
            by_manager[manager].append((booking, resource))
    for manager, found in by_manager.items():
        context.notify(manager, _notice(context, found))


def _notice(context: Context, found: list[tuple[Booking, Resource]]) -> Notice:
    series: defaultdict[str, list[tuple[Booking, Resource]]] = defaultdict(list)
    for booking, resource in found:
        series[booking.series_id or booking.id].append((booking, resource))
    lines = [_line(context, *alike[0], len(alike)) for alike in list(series.values())[:LISTED]]
    more = (
        [t("There are more. `/steward leavers` shows them once these are dealt with.")] if len(series) > LISTED else []
    )
    return Notice(t("These bookings belong to people who have left."), lines=lines, small_print=more)


def _line(context: Context, booking: Booking, resource: Resource, count: int) -> Line:
    text = plural(
        "{who}: {resource}, {when}",
        "{who}: {resource}, {count} times from {when}",
        count,
        who=context.acting_for(booking.user_id).actor.name,
        resource=resource.name,
        when=bookings.span(context, resource, bookings.slot_of(booking)),
    )
    cancel_all = Button(t("Cancel them"), Call("cancel_booking", {"booking_id": booking.id, "which": "rest"}))
    way_out = cancel_all if count > 1 else bookings.way_out(booking)
    return Line(text, [way_out] if booking.status == Status.CONFIRMED else [])


def _command(context: Context, words: list[str]) -> Notice:
    managers.check_manages_any(context)
    found = context.session.exec(
        stranded.ahead(context).where(col(Booking.user_id).in_(context.departed_people()))
    ).all()
    if managed := [(booking, resource) for booking, resource in found if managers.may_manage(context, resource)]:
        return _notice(context, managed)
    return Notice(t("Nobody who has left has a booking ahead."), small_print=[t("Steward checks once a day.")])


COMMAND = Command(NAME, _command, t("List the bookings of people who have left, if you manage a site"))
