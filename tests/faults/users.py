"""The simulated people who send the requests and answer the cards. They know only what Slack shows them."""

import copy
import random
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event

from bot.playground.actions import Actions
from bot.playground.events import NotAcknowledged
from bot.playground.surfaces import BOT_USER
from bot.testing.office import APPROVE, REJECT
from tests.faults.workload import TAG, Answer, Kind, SecondThought

FINANCE, IT = "C0FAULTFIN", "C0FAULTIT"
RESEND_AFTER_SECONDS = (0, 3, 10)  # Slack's own are 0, 60 and 300


class Users:
    """Acts for all the people, and sends a message again as Slack does when its ack is late."""

    def __init__(self, office, seed, requests, approvers, managers, bystander, press_again_seconds):
        self.press_again_seconds = press_again_seconds  # on a card that is still open
        self.office, self.approvers, self.bystander = office, approvers, bystander
        self.managers = managers  # by person
        self.requests = {request.tag: request for request in requests}
        self.counts = Counter()
        self.sent, self.acknowledged, self.never_acknowledged = set(), set(), set()
        self.posts = defaultdict(list)  # by tag: what its requester was shown, oldest first
        self.approved_by = defaultdict(set)  # by tag: who pressed Approve, whether or not it arrived
        self.went_back_at = {}  # by tag: when Steward acknowledged the second thought
        self.open_cards = {}  # the request that each is about
        self._only_request_in = {self._direct_channel(one): one for one in requests if one.is_only_request}
        self._seen, self._next_press = set(), {}
        self._rng, self._closing = random.Random(seed), Event()
        self._pool, self._actions = ThreadPoolExecutor(64, "person"), []

    @property
    def unanswered(self):
        return self.sent - self.never_acknowledged - self.posts.keys()

    @property
    def is_idle(self):
        return not self._actions

    def ask(self, request):
        self.sent.add(request.tag)
        self._actions.append(self._pool.submit(self._say, request))

    def read_and_answer(self):
        """Record Steward's new posts, and answer each open card as the workload says."""
        new = [message for message in list(self.office.workspace.messages) if message not in self._seen]
        self._seen.update(new)
        for message in new:
            if message.user == BOT_USER and not message.only_for and (request := self._request_of(message)):
                self.open_cards[message] = request
                if self._is_to_requester(message, request):
                    self.posts[request.tag].append(message)
        for message, request in list(self.open_cards.items()):
            if APPROVE not in (card := copy.copy(message)).action_ids:
                del self.open_cards[message]
            elif self._next_press.get(shown := (message, card.control(APPROVE)[1]["value"]), 0) <= time.monotonic():
                self._next_press[shown] = time.monotonic() + self.press_again_seconds
                self._answer(card, request)
        for action in [action for action in self._actions if action.done()]:
            self._actions.remove(action)
            action.result()

    def close(self):
        self._closing.set()
        self._pool.shutdown(cancel_futures=True)

    def _request_of(self, message):
        tag = TAG.search(message.words)
        return self.requests[tag[0]] if tag else self._only_request_in.get(message.channel)

    def _direct_channel(self, request):
        return self.office.workspace.channel(request.user).id

    def _is_to_requester(self, message, request):
        return message.channel == self._direct_channel(request)

    def _say(self, request):
        if self._send(lambda actions: actions.say(request.user, request.text), twice=request.ack_is_lost):
            self.acknowledged.add(request.tag)
        else:
            self.never_acknowledged.add(request.tag)
        if request.second_thought and not self._closing.wait(request.pause_seconds):
            self.counts[f"second thoughts: {request.second_thought.name.lower()}"] += 1
            if self._send(lambda actions: self._go_back(actions, request)):
                self.went_back_at[request.tag] = time.time()

    def _go_back(self, actions, request):
        first = self.office.workspace.history(request.user)[0]
        match request.second_thought:
            case SecondThought.TAKE_BACK:
                actions.say(request.user, "cancel that")
            case SecondThought.CORRECT:
                actions.say(request.user, f"actually make it {request.corrected_start:%H:%M}")
            case SecondThought.EDIT:
                actions.rewrite(first, "(never mind)")
            case SecondThought.DELETE:
                actions.delete(first)
            case SecondThought.WAVER:
                actions.say(request.user, "the client may prefer a call")

    def _send(self, act, *, twice=False):
        """Send an event, and again as Slack does. Return whether it was ever acknowledged."""
        actions, is_acknowledged = Actions(self.office.slack, self.office.send), False
        with suppress(NotAcknowledged):
            act(actions)
            is_acknowledged = True
        for seconds in RESEND_AFTER_SECONDS if twice or not is_acknowledged else ():
            if self._closing.wait(seconds):
                break
            self.counts["messages sent again"] += 1
            with suppress(NotAcknowledged):
                actions.events.retry()
                return True
        return is_acknowledged

    def _answer(self, card, request):
        if request.second_thought and not (
            request.corrected_start and f"{request.corrected_start:%H:%M}–" in card.words
        ):
            return
        if self._is_to_requester(card, request):
            user, answer = request.user, request.own_answer
        elif request.kind is Kind.PURCHASE and card.channel == FINANCE:
            # The manager may be in finance too, and then tries for a second say.
            user, answer = self._rng.choice(self.approvers["finance"]), request.finances_answer
        elif request.kind is Kind.PURCHASE:
            user, answer = self.managers[request.user], request.approvers_answer
        else:
            group = self.approvers["facilities" if request.kind is Kind.BOARDROOM else "leads"]
            user, answer = self._rng.choice(group), request.approvers_answer
        presses = {
            Answer.APPROVE: [(user, APPROVE)],
            Answer.DOUBLE_CLICK: [(user, APPROVE)] * 2,
            Answer.REJECT: [(user, REJECT)],
            Answer.SILENCE: [],
            Answer.BYSTANDER: [(self.bystander, APPROVE), (user, REJECT)],
        }
        for who, button in presses[answer]:
            self.counts["clicks"] += 1
            if button == APPROVE:
                self.approved_by[request.tag].add(who)
            self._actions.append(self._pool.submit(self._press, who, card, button))

    def _press(self, user, card, button):
        actions = Actions(self.office.slack, self.office.send)
        with suppress(NotAcknowledged):  # Slack never sends a click again
            form = actions.press(user, card, button)
            if form and button == REJECT:
                actions.submit(form, dict.fromkeys(form.inputs, "Not this time"))
