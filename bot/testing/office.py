"""An office to test in: people act in Slack, and Steward has done all that follows by the time the call returns.

    def test_the_boardroom_waits_for_facilities(office):
        office.confirm(office.ask(EMPLOYEE, "book the Boardroom tomorrow 2-3pm"))
        [card] = office.cards(FACILITIES)
        office.approve(APPROVER, card)
        assert office.runs()[0].state == "SUCCEEDED"

People and channels are in `bot.playground.sample`, and the model's steps in `bot.testing.model`. The clock starts
at 09:00 in Berlin on Monday 7 January 2030. A message is live: it shows Steward's later updates.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from sqlmodel import col, func, select

from bot.playground.surfaces import BOT_USER, Message, View
from bot.testing.base_office import BaseOffice
from bot.testing.model import Step
from bot.workflow.views.posts import is_receipt
from models.bookings import Booking
from models.outbox import Post
from models.runs import Run, State, Transition

APPROVE, EDIT, REJECT, UNDO = "decision.approve", "decision.edit", "decision.reject", "run.undo"


class Posts(list[Message]):
    """Steward's messages, oldest first. An action returns the new ones that its actor can see.

    A card that has just turned into a receipt, or that its requester has rejected, counts as new.
    """

    @property
    def words(self) -> str:
        return "\n".join(message.words for message in self)

    def having(self, action_id: str) -> "Posts":
        return Posts(message for message in self if action_id in message.action_ids)


class Office(BaseOffice):
    def say(
        self,
        user: str,
        text: str,
        *steps: Step,
        channel: str | None = None,
        thread: str | None = None,
        files: Iterable[str] | Mapping[str, bytes] = (),
    ) -> Posts:
        """Write to Steward, or in a `channel`, where "@Steward" is a mention. `steps` are the model's answers."""
        self.model.script(*steps)
        with self._answers(user) as posts:
            self.actions.say(user, text, channel, thread, files)
        return posts

    def ask(self, user: str, text: str, *steps: Step, **where: Any) -> Message:
        """Say something that brings exactly one new card, wherever it is posted, and return that card."""
        before = self.cards()
        answers = self.say(user, text, *steps, **where)
        cards = [card for card in self.cards() if card not in before]
        if len(cards) != 1:
            raise AssertionError(f"{text!r} brought {len(cards)} cards. Steward said:\n{answers.words}")
        return cards[0]

    def command(self, user: str, text: str, channel: str | None = None) -> Posts:
        """Type `/steward` and this text."""
        with self._answers(user) as posts:
            self.actions.command(user, f"/steward {text.removeprefix('/steward').lstrip()}", channel)
        return posts

    def shortcut(self, user: str, message: Message, *steps: Step) -> Posts:
        """Choose "Handle with Steward" in a message's menu. A form that it opens is `form(user)`."""
        self.model.script(*steps)
        with self._answers(user) as posts:
            self.actions.shortcut(user, message)
        return posts

    def press(self, user: str, surface: Message | View, button: str, **which: Any) -> Posts:
        """Press a button by its action id or its label. For a stale click, press on a `copy.copy` of the message."""
        with self._answers(user) as posts:
            self.actions.press(user, surface, button, **which)
        return posts

    def confirm(self, card: Message) -> Posts:
        """Approve a card in someone's direct messages, as that person."""
        reader = self.workspace.channel(card.channel).direct_with
        if reader is None:
            raise AssertionError("This card is in a channel, so say who presses it: approve(user, card).")
        return self.approve(reader, card)

    def approve(self, user: str, card: Message | View) -> Posts:
        return self.press(user, card, APPROVE)

    def undo(self, user: str, receipt: Message | View) -> Posts:
        return self.press(user, receipt, UNDO)

    def reject(self, user: str, card: Message | View, reason: str = "Not this time") -> Posts:
        """Press Reject, and give the reason if a form asks for one."""
        with self._answers(user) as posts:
            form = self.actions.press(user, card, REJECT)
            if form and (errors := self.actions.submit(form, dict.fromkeys(form.inputs, reason))):
                raise AssertionError(f"The reason was refused: {errors}")
        return posts

    def edit(self, user: str, card: Message | View, **entries: Any) -> dict[str, str]:
        """Press Edit, change these inputs and submit. Returns the errors by input."""
        with self._answers(user) as posts:
            form = self.actions.press(user, card, EDIT)
        if form is None:
            raise AssertionError(f"Edit opened no form. Steward said:\n{posts.words}")
        return self.submit(form, **entries)

    def form(self, user: str) -> View:
        """Return the form that this person has open."""
        return self.workspace.modals[user]

    def submit(self, form: View, /, **entries: Any) -> dict[str, str]:
        errors = self.actions.submit(form, entries)
        self.work()
        return errors

    def home(self, user: str) -> View:
        self.actions.open_home(user)
        self.work()
        return self.workspace.homes[user]

    def posts(self, place: str | None = None) -> Posts:
        """Return what Steward has posted in a channel, to a person, or anywhere, less ephemeral messages."""
        messages = self.workspace.history(place) if place else self.workspace.messages
        return Posts(message for message in messages if message.user == BOT_USER and not message.only_for)

    def cards(self, place: str | None = None) -> Posts:
        """Return the posts that still wait for a decision."""
        return self.posts(place).having(APPROVE)

    def ephemerals(self, user: str) -> Posts:
        return Posts(self.workspace.ephemerals(user))

    def runs(self) -> list[Run]:
        """Return every run, oldest first."""
        first_transition = select(func.min(Transition.id)).where(col(Transition.run_id) == Run.id).scalar_subquery()
        with self.steward.read() as tx:
            return list(tx.session.exec(select(Run).order_by(first_transition)))

    def bookings(self, status: str | None = "confirmed") -> list[Booking]:
        """Return the bookings in order of their start. With `status=None`, held and cancelled ones count too."""
        with self.steward.read() as tx:
            every = tx.session.exec(select(Booking).order_by(col(Booking.start), col(Booking.resource_id)))
            return [booking for booking in every if status in (None, booking.status)]

    @contextmanager
    def _answers(self, user: str) -> Iterator[Posts]:
        """Give a list. Once the block and its work are done, fill it with the new posts that `user` can see."""
        posts, before, cards = Posts(), set(self.workspace.messages), self.cards()
        yield posts
        self.work()
        before -= {card for card in cards if APPROVE not in card.action_ids and self._shows_outcome(card)}
        new = [message for message in self.workspace.messages if message not in before and message.user == BOT_USER]
        posts += [m for m in new if m.only_for in (None, user) and self.workspace.channel(m.channel).has(user)]

    def _shows_outcome(self, card: Message) -> bool:
        """Return whether a requester's card has taken the place of a message with the run's outcome."""
        posted = select(Post, Run).join(Run, col(Run.id) == Post.about).where(Post.ts == card.ts)
        with self.steward.read() as tx:
            post, run = tx.session.exec(posted).one()
            return is_receipt(tx, run, post) or (run.state is State.REJECTED and run.moved_by == run.requester)
