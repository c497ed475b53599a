"""Tells from a pattern alone, with no clock, whether `re` can take more than linear time over it.

A backtracking engine is slow only where the number of ways to read one text grows with that text. That is so if a loop
can go round in two ways on the same words, as in `(a|a)*`, or if the same words can go round one loop, lead to a second
and go round that too, as in `a*a*`. A search is a loop in front of the pattern, which is why it makes `a*$` quadratic.

The check may refuse a pattern that is linear for a subtle reason. It gives no credit for an atomic group, nor for a
possessive repeat or a look behind of more than one character.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import product
from re import _compiler, _parser
from typing import NamedTuple

LARGEST_BOUND = 600  # a repeat with a higher bound counts as having none
MOST_COPIES = 5  # of a bounded repeat, which are enough to show how it meets its neighbours
ONE_CHARACTER = ("LITERAL", "NOT_LITERAL", "IN", "ANY")
OF_EVERY_KIND = "aZé中0٣_ \t\n\xa0!。😀"

# A set of characters is an int, with a bit for each one of the alphabet. The lowest bit is either end of the text.
EDGE, ALL = 1, -1


class Gap(NamedTuple):
    """What the assertions between two characters allow on each side."""

    before: int = ALL
    after: int = ALL
    is_exact: bool = True  # it asks no more than that
    barred: tuple["Move", ...] = ()  # into what must not follow

    def __and__(self, other: "Gap") -> "Gap":
        before, after = self.before & other.before, self.after & other.after
        return Gap(before, after, self.is_exact and other.is_exact, self.barred + other.barred)

    def covers(self, other: "Gap") -> bool:
        return self.is_exact and not (other.before & ~self.before or other.after & ~self.after)


Move = tuple[Gap, int]


class Piece(NamedTuple):
    """A part of a pattern: the ways into its first states, out of its last ones, and past it without a character."""

    first: list[Move]
    last: list[Move]
    empty: list[Gap]


NOTHING = Piece([], [], [Gap()])
UNKNOWN = Piece([], [], [Gap(is_exact=False)])  # an assertion that may hold or not


def slowness(pattern: str, flags: int = 0, method: str = "search") -> str | None:
    """Return why the pattern may be slow under `search`, `match` or `fullmatch`, or None if it is linear."""
    return Automaton(pattern, flags, method).slowness()


class Automaton:
    """A state for each character that the pattern reads, and a move for each way to get from one to the next."""

    def __init__(self, pattern: str, flags: int, method: str) -> None:
        tree = _parser.parse(pattern, flags)
        written = {chr(code + near) for code in _numbers(tree) for near in (-1, 0, 1) if 0 <= code + near < 0x110000}
        self.alphabet = sorted({*OF_EVERY_KIND, *written})
        self.groups, self.sets = {}, {}
        self.reads: list[int] = []
        self.moves: dict[int, list[Move]] = defaultdict(list)
        self.loop_ends: set[int] = set()
        self.barring_ends: dict[int, list[Gap]] = defaultdict(list)  # the ways out of a look ahead that must not match
        skipped = self._loop(self._state(~EDGE)) if method == "search" else NOTHING
        whole = self._then(skipped, self._sequence(tree, tree.state.flags))
        # From these states the match cannot fail, so what led to them is never read again.
        self.safe = {state for gap, state in whole.last if gap == Gap() and method != "fullmatch"}

    def slowness(self) -> str | None:
        onward = {state: {to for _, to in self.moves[state]} for state in range(len(self.reads))}
        cycles = _cycles(onward, self.loop_ends, set())
        failing = _cycles(onward, self.loop_ends, self.safe)
        for end in sorted(self.loop_ends & failing.keys()):
            for (one, other), words in self._walk((end, end), (failing[end], failing[end])):
                if one is not other and one[1] == other[1]:
                    return f"exponential where {words!r} repeats"
        for end in sorted(self.loop_ends & cycles.keys()):
            beside = {
                other for ((_, mine), (_, other)), _ in self._walk((end, end), (cycles[end], onward)) if mine == end
            }
            for other in sorted(beside & failing.keys() - {end}):
                for moves, words in self._walk((end, end, other), (cycles[end], onward, failing[other])):
                    if [to for _, to in moves] == [end, other, other]:
                        return f"polynomial where {words!r} repeats"
        return None

    def _walk(self, start: tuple[int, ...], within: tuple) -> Iterator[tuple[tuple[Move, ...], str]]:
        """Yield each step that paths from these states can take together, with the words that all have then read.

        Each path stays `within` its own states. Beside them go the look aheads that must not match.
        """
        queue, seen = [(start, frozenset(), "")], set()
        for states, barred, words in queue:
            for moves, gap in self._steps(states, within):
                if any(out.covers(gap) for state in barred for out in self.barring_ends[state]):
                    continue
                ahead = [*gap.barred, *(move for state in barred for move in self.moves[state])]
                place = tuple(to for _, to in moves), frozenset(to for into, to in ahead if into.covers(gap))
                longer = words + self.alphabet[(gap.after & -gap.after).bit_length() - 2]
                yield moves, longer
                if place not in seen:
                    seen.add(place)
                    queue.append((*place, longer))

    def _steps(self, states: tuple[int, ...], within: tuple) -> list[tuple[tuple[Move, ...], Gap]]:
        """Return each way for all the states to move on by the same character."""
        ways = [((), Gap(before=reduce(int.__and__, (self.reads[state] for state in states))))]
        for state, allowed in zip(states, within, strict=True):
            options = [move for move in self.moves[state] if move[1] in allowed]
            ways = [
                ((*moves, move), gap & move[0])
                for (moves, gap), move in product(ways, options)
                if gap.after & move[0].after and gap.before & move[0].before
            ]
        return ways

    def _sequence(self, nodes: Iterable, flags: int) -> Piece:
        return reduce(self._then, (self._node(node, flags) for node in nodes), NOTHING)

    def _node(self, node: tuple, flags: int) -> Piece:
        match node[0].name, node[1]:
            case kind, _ if kind in ONE_CHARACTER:
                return self._state(self._characters([node], flags))
            case "BRANCH", (_, choices):
                return _either(*(self._sequence(choice, flags) for choice in choices))
            case "SUBPATTERN", (group, added, removed, body):
                self.groups[group] = body
                return self._sequence(body, (flags | added) & ~removed)
            case "ATOMIC_GROUP", body:
                return self._sequence(body, flags)
            case "GROUPREF", group:
                return self._then(self._sequence(self.groups[group], flags), UNKNOWN)
            case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT" as kind, (least, most, body):
                piece = self._repeat(least, most, body, flags)
                if kind == "POSSESSIVE_REPEAT" and most == _parser.MAXREPEAT and (own := self._characters(body, flags)):
                    return self._then(piece, Piece([], [], [Gap(after=~own)]))
                return piece
            case "ASSERT" | "ASSERT_NOT" as kind, (direction, body):
                if own := self._characters(body, flags):
                    own = own if kind == "ASSERT" else ~own
                    return Piece([], [], [Gap(after=own) if direction > 0 else Gap(before=own)])
                return self._look_ahead(body, flags, kind) if direction > 0 else UNKNOWN
            case "AT", place:
                return Piece([], [], self._anchor(place.name, flags))
            case "FAILURE", _:
                return Piece([], [], [])
        raise NotImplementedError(node)

    def _look_ahead(self, body: list, flags: int, kind: str) -> Piece:
        """Return a path that costs its steps and leads nowhere, beside a way past it."""
        ahead = self._sequence(body, flags)
        if kind == "ASSERT":
            return UNKNOWN._replace(first=ahead.first)
        for gap, state in ahead.last:
            self.barring_ends[state].append(gap)
        return Piece(ahead.first, [], [Gap(is_exact=False, barred=tuple(ahead.first))])

    def _repeat(self, least: int, most: int, body: list, flags: int) -> Piece:
        needed = [self._sequence(body, flags) for _ in range(min(least, MOST_COPIES))]
        if most > LARGEST_BOUND:
            rest = self._loop(needed.pop(), may_skip=False) if needed else self._loop(self._sequence(body, flags))
        else:
            if most > MOST_COPIES:  # checked apart as a loop, since two ways in each of 50 rounds are as bad as endless
                self._loop(self._sequence(body, flags))
            rest = NOTHING
            for _ in range(min(most - least, MOST_COPIES)):
                rest = _either(self._then(self._sequence(body, flags), rest), NOTHING)
        return reduce(self._then, [*needed, rest], NOTHING)

    def _anchor(self, place: str, flags: int) -> list[Gap]:
        word, line = (self._characters(_parser.parse(source), flags) for source in (r"\w", r"\n"))
        return {
            "AT_BEGINNING": [Gap(before=EDGE | line if flags & re.MULTILINE else EDGE)],
            "AT_BEGINNING_STRING": [Gap(before=EDGE)],
            "AT_END": [Gap(after=EDGE | line, is_exact=False)],
            "AT_END_STRING": [Gap(after=EDGE)],
            "AT_BOUNDARY": [Gap(word, ~word), Gap(~word, word)],
            "AT_NON_BOUNDARY": [Gap(word, word), Gap(~word, ~word)],
        }[place]

    def _characters(self, nodes: list, flags: int) -> int:
        """Return the characters that the nodes match, if they are one node that reads one character, or else 0."""
        if len(nodes) != 1 or nodes[0][0].name not in ONE_CHARACTER:
            return 0
        if (key := (repr(nodes[0]), flags)) not in self.sets:
            compiled = _compiler.compile(_parser.SubPattern(_parser.State(), [nodes[0]]), flags)
            self.sets[key] = sum(2 << found.start() for found in compiled.finditer("".join(self.alphabet)))
        return self.sets[key]

    def _state(self, characters: int) -> Piece:
        self.reads.append(characters)
        state = len(self.reads) - 1
        return Piece([(Gap(after=characters), state)], [(Gap(), state)], [])

    def _then(self, one: Piece, other: Piece) -> Piece:
        self._connect(one, other)
        return Piece(
            one.first + [(past & gap, state) for past in one.empty for gap, state in other.first],
            other.last + [(gap & past, state) for past in other.empty for gap, state in one.last],
            [past & further for past in one.empty for further in other.empty],
        )

    def _loop(self, body: Piece, may_skip: bool = True) -> Piece:
        self._connect(body, body)
        self.loop_ends.update(state for _, state in body.last)
        return _either(body, NOTHING) if may_skip else body

    def _connect(self, one: Piece, other: Piece) -> None:
        for (out, state), (into, to) in product(one.last, other.first):
            if (gap := out & into).after and gap.before & self.reads[state]:
                self.moves[state].append((gap, to))


def _either(*pieces: Piece) -> Piece:
    return Piece(*([way for ways in same_kind for way in ways] for same_kind in zip(*pieces, strict=True)))


def _numbers(tree: object) -> Iterator[int]:
    """Yield every number in the tree, among which are the characters that it names."""
    if isinstance(tree, list | tuple | _parser.SubPattern):
        for branch in tree:
            yield from _numbers(branch)
    elif type(tree) is int:
        yield tree


def _cycles(onward: dict[int, set[int]], loop_ends: set[int], avoided: set[int]) -> dict[int, set[int]]:
    """Return, for each state that can get back to itself without the avoided ones, all the states on its ways."""
    backward = defaultdict(set)
    for state, targets in onward.items():
        for to in targets:
            backward[to].add(state)
    cycles: dict[int, set[int]] = {}
    for end in loop_ends - avoided:
        if end not in cycles:
            cycle = _reachable(end, onward, avoided) & _reachable(end, backward, avoided)
            cycles |= dict.fromkeys(cycle, cycle)
    return cycles


def _reachable(start: int, neighbours: dict[int, set[int]], avoided: set[int]) -> set[int]:
    found, queue = set(), [start]
    for state in queue:
        queue += (new := neighbours[state] - found - avoided)
        found |= new
    return found
