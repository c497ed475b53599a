"""Puts a replay into words, for `/steward whatif` and for a promotion's card."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import timedelta
from math import ceil, sqrt
from statistics import NormalDist, median

from bot.handoff.opening import is_private
from bot.policy.permission import Step
from bot.runtime.steward import Transaction
from bot.sdk import Button, Day, Duration, Fact, Level, Line, Listing, Notice, Part, RunCommand, t
from bot.skills.admin import wording
from bot.skills.admin.replay import MOST_RUNS, Case, Objection, Replay
from bot.skills.admin.wording import percent
from bot.workflow import runs

MOST_LISTED, MOST_ON_A_CARD = 10, 5
Z = NormalDist().inv_cdf(0.95)

ALONE, WRONG, MONEY = t("Would have gone alone"), t("Of those, would have been wrong"), t("Money at stake")
SAVED, ASKED, WHICH = t("Waiting saved"), t("Would still have needed a person"), t("The wrong ones")
LABELS = (ALONE, WRONG, MONEY, SAVED, ASKED, WHICH)
OBJECTIONS: dict[Objection, Part] = {
    Objection.REJECTED: t("rejected"),
    Objection.EDITED: t("edited"),
    Objection.WITHDRAWN: t("withdrawn or corrected"),
    Objection.UNDONE: t("undone"),
}
REASONS: dict[str, Part] = {
    **wording.HELD_BY,
    "level": t("the level"),
    Step.APPROVE: t("a rule that names an approver"),
    Step.CONFIRM: t("a guess, an offer or strict mode"),
}


def report(tx: Transaction, scenario: str, level: Level, played: Replay, buttons: Sequence[Button]) -> Notice:
    title = t("If {scenario} had been at {level}", scenario=scenario, level=wording.describe_level(level))
    if not played.runs:
        return Notice(t("No request has ended there yet, so there is nothing to replay."), title=title)
    listed = [
        Line(_describe(tx, case), [Button(t("Show its story"), RunCommand(f"audit {case.run.id}"))])
        for case in played.wrong[:MOST_LISTED]
    ]
    lines = [Line(t("*The wrong ones*")), *listed, *map(Line, _and_more(played, MOST_LISTED))] if listed else []
    method = t(
        "Each request was judged as first asked for, by today's config and with no ceiling. At most the newest {most} "
        "are replayed. A mistake that nobody noticed counts as right. Nothing has changed.",
        most=MOST_RUNS,
    )
    return Notice("", title=title, facts=list(_facts(tx, played)), lines=lines, small_print=[method], buttons=buttons)


def evidence(tx: Transaction, played: Replay) -> list[Fact]:
    """Return the report as facts for a card."""
    listed = [*(_describe(tx, case) for case in played.wrong[:MOST_ON_A_CARD]), *_and_more(played, MOST_ON_A_CARD)]
    which = [Fact(WHICH, wording.bullets(listed), wide=True)] if listed else []
    return [*_facts(tx, played), *which] if played.runs else []


def _facts(tx: Transaction, played: Replay) -> Iterator[Fact]:
    alone, since = played.alone, Day(played.runs[0].created_at.astimezone(tx.config.zone).date())
    count = t("{count} of the {whole} requests since {day}", count=len(alone), whole=len(played.runs), day=since)
    if already := sum(case.run.decided_how == "level" for case in alone):
        count = t("{count}, of which {already} did already", count=count, already=already)
    yield Fact(ALONE, count, wide=True)
    if alone:
        yield Fact(WRONG, _wrong(played), wide=True)
    if total := wording.sum_of(case.amount for case in alone):
        if at_fault := wording.sum_of(case.amount for case in played.wrong):
            total = t("{total} in all, and {wrong} in the wrong ones", total=total, wrong=at_fault)
        yield Fact(MONEY, total, wide=True)
    if waits := [wait.total_seconds() for case in alone if (wait := case.needless_wait) is not None]:
        whole, usual = (Duration(timedelta(seconds=seconds)) for seconds in (sum(waits), median(waits)))
        yield Fact(SAVED, t("{whole} in all. The median wait was {usual}.", whole=whole, usual=usual), wide=True)
    if played.held_by:
        yield Fact(ASKED, _counts([(REASONS[why], count) for why, count in played.held_by.most_common()]), wide=True)


def _wrong(played: Replay) -> Part:
    wrong, unjudged = len(played.wrong), sum(case.is_unjudged for case in played.alone)
    judged = len(played.alone) - unjudged
    said: list[Part] = []
    if wrong:
        kinds = Counter(case.objection for case in played.wrong if case.objection)
        how = _counts([(OBJECTIONS[kind], count) for kind, count in kinds.most_common()])
        said.append(
            t("{count} of {whole} ({share}): {how}", count=wrong, whole=judged, share=percent(wrong / judged), how=how)
        )
    elif judged:
        said.append(t("None of {whole}", whole=judged))
    if judged:
        said.append(
            t(
                "On a record of this size, the true rate may be up to {most}.",
                most=f"{ceil(_upper_bound(wrong, judged) * 1000) / 10:g}%",
            )
        )
    if unjudged:
        said.append(t("Not counted, since nobody answered or a person took over: {count}", count=unjudged))
    return wording.bullets(said)


def _upper_bound(wrong: int, whole: int) -> float:
    """Return the rate that the true one is below with 95% confidence, by Wilson's score interval."""
    spread = Z * sqrt(wrong * (whole - wrong) / whole + Z**2 / 4)
    return min((wrong + Z**2 / 2 + spread) / (whole + Z**2), 1)


def _counts(counted: Sequence[tuple[Part, int]]) -> Part:
    return Listing([t("{count} ({why})", count=count, why=why) for why, count in counted])


def _describe(tx: Transaction, case: Case) -> Part:
    assert case.objection
    day, what = Day(case.run.created_at.astimezone(tx.config.zone).date()), wording.summary(tx, case.run)
    line = t("{day}, {objection}: {what}", day=day, objection=OBJECTIONS[case.objection], what=what)
    if case.amount is None or case.amount == runs.amount_of(case.run) or is_private(tx, case.run):
        return line
    return t("{line} (at first {amount})", line=line, amount=case.amount)


def _and_more(played: Replay, shown: int) -> list[Part]:
    return [t("And {count} more.", count=rest)] if (rest := len(played.wrong) - shown) > 0 else []
