"""Checks that the room, day and time that a sentence names together are found together in one source."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from bot.agent.guards.details import STAMP, Detail, Kind, Names, Value, details, period
from bot.agent.guards.evidence import Evidence, ToolResult, is_stewards
from bot.agent.guards.numerals import FLAGS
from bot.locale.text import one_width

TIME = {Kind.START, Kind.END}
CLAUSE = re.compile(r"[;—]|\s[-–]\s(?!\d)|\b(?:but|so|then|except|while|instead of|rather than)\b|, (?:and|or)\b|但|而")
# From one of these words on, a clause denies, supposes or suggests.
NOT_STATED = re.compile(
    r"\b(?:not|no(?! problem| worries|,)|nothing|none|neither|cannot|if|unless|whether|would|could|might|try|say|e\.g"
    r"|clear|like|such as|for example|i can|i'd|let me know|want|suggest|recommend|have a)\b|n't"
    r"|[没沒未]|不[是在能行可]|[无無]法|如果|若|假如|例如|比如|建[议議]|我可以|祝",
    FLAGS,
)
FREE = re.compile(r"\b(?:free|available)\b|有空|空[着著闲閒]|可用", FLAGS)
TAKEN = re.compile(r"\b(?:booked|taken|reserved|busy|occupied)\b|被[预預订訂占佔]|有人", FLAGS)
LISTED = re.compile(r",? ?(?:and|or|[、和与與或]) ?(?:the )?")
NEXT_TO = re.compile(r"[\s,()]*(?:the )?")


@dataclass(frozen=True)
class Record:
    """The details of one thing in a source, such as a booking, a free slot or a line of a note."""

    values: frozenset[Value] = frozenset()
    is_free: bool | None = None  # where a tool's result tells

    @cached_property
    def kinds(self) -> set[Kind]:
        return {kind for kind, _ in self.values}

    def has(self, detail: Detail) -> bool:
        return not self.values.isdisjoint(detail.meanings)

    def contradicts(self, group: Iterable[Detail]) -> bool:
        """Return whether it has another room, day or time than the group. What it is silent on does not count."""
        return any(detail.kind in self.kinds and not self.has(detail) for detail in group)


@dataclass(frozen=True)
class Reading:
    """Reads texts with the office's names, at the person's local time."""

    names: Names
    now: datetime

    def record(self, *texts: str) -> Record:
        found = details(one_width(" | ".join(texts)), self.names, self.now)
        stamps = [text for text in texts if STAMP.fullmatch(text) and "T" in text]
        if between := period(stamps, self.now):  # of which the first is no end, and the last no start
            found = [detail for detail in found if detail.kind not in TIME]
        return Record(frozenset(between.union(*(detail.implies for detail in found))))

    def groups(self, clause: str) -> list[list[Detail]]:
        """Return the details by the thing that they describe. A second room, day or time begins the next."""
        groups: list[list[Detail]] = [[]]
        for detail in details(clause, self.names, self.now):
            same = [other for other in groups[-1] if other.kind is detail.kind]
            if detail.kind is Kind.DAY and same and _is_same_day(clause, same[-1], detail):
                same = []
            is_another_time = detail.kind is Kind.START and any(other.kind is Kind.END for other in groups[-1])
            if same or is_another_time:
                groups.append([])
            groups[-1].append(detail)
            if same and LISTED.fullmatch(clause, same[-1].end, detail.start):  # what follows may be about either
                groups.append([])
        return [group for group in groups if group]


class Records:
    """The records in a conversation's evidence."""

    def __init__(self, evidence: Evidence, reading: Reading) -> None:
        self._reading = reading
        self._listed = [record for result in evidence.results for record in self._of_result(result)]
        # Each of Steward's notes is about one thing, while a person may spread one over several lines.
        texts = [text for words in evidence.words for text in (words.splitlines() if is_stewards(words) else [words])]
        self._all = [*self._listed, *map(reading.record, texts)]
        # A rule's days and hours may be spread over passages and the question, so what is about no room is one record.
        prose = [record for record in self._all if record.is_free is None and Kind.NAME not in record.kinds]
        self._prose = _merged(prose)
        self._known = _merged(self._all)

    def find_unsourced(self, sentence: str) -> Iterator[str]:
        """Yield each detail that no source has, and each group of them that no source has together."""
        for clause in CLAUSE.split(sentence):
            if doubt := NOT_STATED.search(clause):
                clause = clause[: clause.rfind(",", 0, doubt.start()) + 1]
            for group in self._reading.groups(clause):
                if unknown := [one for one in group if one.kind is not Kind.SEATS and not self._known.has(one)]:
                    yield from (clause[detail.start : detail.end] for detail in unknown)
                elif not (self._has_seats(group) and self._has_together(group, clause)):
                    yield clause[group[0].start : max(detail.end for detail in group)]

    def _has_seats(self, group: Sequence[Detail]) -> bool:
        pair = [detail for detail in group if detail.kind in (Kind.NAME, Kind.SEATS)]
        rooms = (
            [record for record in self._listed if Kind.SEATS in record.kinds and record.has(pair[0])] if pair else []
        )
        return len(pair) < 2 or not rooms or any(all(map(room.has, pair)) for room in rooms)

    def _has_together(self, group: Sequence[Detail], clause: str) -> bool:
        when = [detail for detail in group if detail.kind in {Kind.DAY, *TIME}]
        says_free, says_taken = bool(FREE.search(clause)), bool(TAKEN.search(clause))
        if when and says_free != says_taken and any(record.is_free for record in self._listed):
            records = [record for record in self._listed if record.is_free is says_free]
        elif not when or all(detail.kind is not Kind.NAME and self._prose.has(detail) for detail in group):
            return True
        else:
            records = self._all
        # A result may know its room only by an id, and then fits any name.
        named = [detail for detail in group if detail.kind is Kind.NAME]
        return any(
            all(map(record.has, when))
            and (all(map(record.has, named)) or (record.is_free is not None and Kind.NAME not in record.kinds))
            for record in records
        )

    def _of_result(self, result: ToolResult) -> Iterator[Record]:
        """Yield a result's records. Each takes from the call's arguments what it does not say itself."""
        asked = self._reading.record(*_texts(result.arguments))
        if result.is_lookup and asked.kinds & TIME:
            yield asked
        yield from self._walk(result.data, asked, None)

    def _walk(self, data: object, outer: Record, is_free: bool | None) -> Iterator[Record]:
        """Yield a record for each object or row in the data. The word `free` in a key marks what can be booked."""
        if isinstance(data, list) and not all(isinstance(item, str) for item in data):
            for item in data:
                yield from self._walk(item, outer, is_free)
            return
        fields = data if isinstance(data, dict) else {}
        seats = [f"{fields['capacity']} seats"] if "capacity" in fields else []
        own = self._reading.record(*_texts(data), *seats)
        values = own.values | {value for value in outer.values if value[0] not in own.kinds}
        inner = {key: value for key, value in fields.items() if isinstance(value, dict | list)}
        if isinstance(fields.get("free"), bool) and not any("free" in key for key in inner):
            is_free = fields["free"]
        elif is_free is None and own.kinds & TIME and "text" not in fields:
            is_free = False
        if own.values:
            yield Record(values, is_free)
        for key, value in inner.items():
            yield from self._walk(value, Record(values), True if "free" in key else None)


def _is_same_day(clause: str, first: Detail, second: Detail) -> bool:
    """Return whether these are two names for one day, as in "Friday, 11 January", and not a list of days."""
    forms = {len(str(value)) for detail in (first, second) for _, value in detail.meanings}
    is_list_of_weekdays = forms == {len("mon")}
    return bool(NEXT_TO.fullmatch(clause, first.end, max(first.end, second.start))) and not is_list_of_weekdays


def _texts(data: object) -> list[str]:
    """Return the strings that the data itself holds, without those nested in it."""
    items = data.values() if isinstance(data, dict) else data if isinstance(data, list) else [data]
    return [item for item in items if isinstance(item, str)]


def _merged(records: Iterable[Record]) -> Record:
    return Record(frozenset().union(*(record.values for record in records)))
