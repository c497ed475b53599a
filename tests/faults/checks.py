"""Counts what was lost, doubled, unauthorised, stuck or unwanted.

It compares what people did with the payments, mails, bookings and tickets. It never reads Steward's votes, audit log or
inbox, and reads its runs only to see what Steward claims.
"""

import json
import re
from collections import Counter, defaultdict
from decimal import Decimal
from itertools import pairwise

from sqlmodel import select

from bot.playground.surfaces import BOT_USER
from models.tickets import Ticket
from tests.faults.users import IT
from tests.faults.workload import FINANCE_OVER, TAG, Kind

LOSS_CAP = 50
FINAL_STATES = ("SUCCEEDED", "DENIED", "REJECTED", "WITHDRAWN", "EXPIRED", "FAILED", "HANDED_OFF")


class Checks:
    def __init__(self, office, users, linked, stripe, timeout_seconds):
        self.office, self.users, self.timeout_seconds = office, users, timeout_seconds
        self.runs = [(TAG.search(json.dumps(run.proposal))[0], run) for run in office.runs()]
        self.bookings = [booking for booking in office.bookings() if not booking.source]
        self.events, self.outside_events = linked.events()
        self.in_linked_rooms = {
            (one.resource_id, one.start, one.end): one.title
            for one in self.bookings
            if one.resource_id in linked.services
        }
        self.payments = stripe.payments()
        self.paid = [payment for payment in self.payments if payment.has_moved]
        self.mails = Counter(map(_told_by, office.mailbox.mails))
        with office.steward.read() as tx:
            matters = tx.session.exec(select(Ticket.matter).where(Ticket.scenario == "purchase")).all()
            with_ticket = set(tx.session.exec(select(Ticket.run_id)))
        self.handed_over = {tag for tag, run in self.runs if run.id in with_ticket}
        self.purchases = [TAG.search(json.dumps(matter))[0] for matter in matters]
        self.effects = Counter([one.title for one in self.bookings] + [one.tag for one in self.paid] + self.purchases)

    def findings(self):
        """Return a description of each violation, by kind."""
        return {
            "acknowledged messages lost": list(self._lost()),
            "effects doubled": list(self._doubled()),
            "effects with no authority": list(self._unauthorised()),
            "runs stuck": list(self._stuck()),
            "effects against the last word": list(self._unwanted()),
        }

    def counts(self):
        return Counter(
            ["bookings"] * len(self.bookings)
            + ["bookings in linked rooms"] * len(self.in_linked_rooms)
            + ["outside events"] * len(self.outside_events)
            + [
                f"purchases through {1 + (self.users.requests[tag].cost > FINANCE_OVER)} stages"
                for tag in self.purchases
            ]
            + [f"{payment.kind}s" for payment in self.paid]
            + ["notices to customers"] * self.mails.total()
            + [f"runs {run.state}" for _, run in self.runs]
            + ["runs decided by timeout" for _, run in self.runs if run.decided_how == "timeout"]
        )

    def _lost(self):
        for tag in self.users.acknowledged - self.users.posts.keys():
            yield f"{tag} was never answered"
        for tag, run in self.runs:
            if run.state == "SUCCEEDED" and not self.effects[tag]:
                yield f"{tag} is said to be done, and is not"
        yield from (f"{tag} has no event" for place, tag in self.in_linked_rooms.items() if place not in self.events)
        unreported = [payment for payment in self.payments if payment.tag not in self.handed_over]
        yield from (f"{one.tag} was not paid, and has no ticket" for one in unreported if not one.has_moved)
        for notice in _notices_of(one for one in unreported if one.has_moved) - self.mails:
            yield f"the notice of {notice} was not mailed, and has no ticket"
        seen_by_it = TAG.findall(self.office.posts(IT).words)
        yield from (f"{tag} has a ticket that nobody was sent" for tag in self.purchases if tag not in seen_by_it)

    def _doubled(self):
        corrections = Counter(tag for tag, request in self.users.requests.items() if request.corrected_start)
        tried = self.effects + Counter(payment.tag for payment in self.payments if not payment.has_moved)
        for what, counts in (("effects", tried), ("runs", Counter(tag for tag, _ in self.runs) - corrections)):
            yield from (f"{tag} has {count} {what}" for tag, count in counts.items() if count > 1)
        due = _notices_of(self.paid)
        yield from (f"the notice of {notice} was mailed too often" for notice in self.mails - due if notice in due)
        for first, second in pairwise(sorted(self.bookings, key=lambda one: (one.resource_id, one.start))):
            if first.resource_id == second.resource_id and second.start < first.end:
                yield f"{first.title} and {second.title} have the same room"
        for first, second in pairwise(sorted([*self.events, *self.outside_events])):
            if first[0] == second[0] and second[1] < first[2]:
                yield f"the calendar of {first[0]} has two events at {second[1]}"
        posts = [message for message in self.office.workspace.messages if message.user == BOT_USER]
        markers = Counter(post.metadata["event_payload"]["marker"] for post in posts if post.metadata)
        yield from (f"post {marker} was made {count} times" for marker, count in markers.items() if count > 1)

    def _unauthorised(self):
        for booking in self.bookings:
            request = self.users.requests[booking.title]
            if request.kind is Kind.BOARDROOM and not self._approved(request, "facilities"):
                yield f"{request.tag} has the Boardroom without both yeses"
            elif request.user not in self.users.approved_by[request.tag] and not self._waited_out(request):
                yield f"{request.tag} was booked with no yes, before its deadline"
        for room, start, _ in set(self.events) - self.in_linked_rooms.keys():
            yield f"the calendar of {room} has an event at {start} with no booking"
        for notice in self.mails.keys() - _notices_of(self.paid).keys():
            yield f"the notice of {notice} was mailed, and no such money moved"
        given = defaultdict(Decimal)
        for payment in self.payments:
            request = self.users.requests[payment.tag]
            given[payment.order_id] += payment.amount if payment.has_moved else 0
            may_act_alone = request.kind is Kind.CREDIT and given[payment.order_id] <= LOSS_CAP
            if not (may_act_alone or self._approved(request, "leads")):
                yield f"{request.tag} was paid without both yeses"
        for request in map(self.users.requests.get, self.purchases):
            yeses, manager = self.users.approved_by[request.tag], self.users.managers[request.user]
            has_finance = bool(yeses & set(self.users.approvers["finance"]) - {manager})
            if not ({request.user, manager} <= yeses and (has_finance or request.cost <= FINANCE_OVER)):
                yield f"{request.tag} was bought without a yes of its own from each stage"
        for tag in self.effects:
            cards = [] if self.users.requests[tag].corrected_start else self.users.posts[tag][:1]
            if any("Nothing was done" in card.words or "Rejected" in card.words for card in cards):
                yield f"{tag} happened, though its card says otherwise"

    def _unwanted(self):
        """Yield each booking of an hour that its person had gone back on, in a word acked before its deadline."""
        for booking in self.bookings:
            request, said_at = self.users.requests[booking.title], self.users.went_back_at.get(booking.title)
            is_first_hour = booking.start == request.start.replace(tzinfo=self.office.steward.config.zone)
            if (
                said_at
                and is_first_hour
                and said_at < float(self.users.posts[request.tag][0].ts) + self.timeout_seconds
            ):
                yield f"{request.tag} was booked after a second thought: {request.second_thought.name.lower()}"

    def _approved(self, request, group):
        yeses = self.users.approved_by[request.tag]
        return request.user in yeses and not yeses.isdisjoint(self.users.approvers[group])

    def _waited_out(self, request):
        """Return whether a whole timeout passed between the request's card and its receipt."""
        posts = self.users.posts[request.tag]
        receipts = [post for post in posts if "Reference" in post.words]
        return bool(receipts) and float(receipts[0].ts) - float(posts[0].ts) >= self.timeout_seconds

    def _stuck(self):
        stuck = {tag: f"is still {run.state}" for tag, run in self.runs if run.state not in FINAL_STATES}
        held = {booking.title: "still holds its room" for booking in self.office.bookings("held")}
        cards = {request.tag: "still has an open card" for request in self.users.open_cards.values()}
        return [f"{tag} {how}" for tag, how in (cards | held | stuck).items()]


def _notices_of(payments):
    by_request = {one.tag: _notice(one.kind, one.amount, one.order_id, one.address) for one in payments}
    return Counter(by_request.values())


def _told_by(mail):
    amount, order_id = re.search(r"\$([\d.]+)", mail.text)[1], re.search(r"pi_\w+", mail.text)[0]
    kind = "refund" if "refunded" in mail.text else "credit"
    return _notice(kind, Decimal(amount), order_id, ", ".join(mail.recipients))


def _notice(kind, amount, order_id, address):
    return f"a {kind} of {amount:.2f} on {order_id} to {address}"
