"""Puts both kinds of match on one scale, on which 0.68 parts "this answers it" from "this may not"."""

from itertools import pairwise

COVERAGE_SHARE = 0.2
# Each curve is straight between its points.
BLENDED = ((0.0, 0.0), (0.25, 0.35), (0.365, 0.68), (0.6, 0.9), (1.0, 1.0))
KEYWORDS_ALONE = ((0.0, 0.0), (0.46, 0.68), (1.0, 1.0))


def score(coverage: float, closeness: float | None) -> float:
    if closeness is None:
        return _along(KEYWORDS_ALONE, coverage)
    return _along(BLENDED, COVERAGE_SHARE * coverage + (1 - COVERAGE_SHARE) * max(closeness, 0))


def _along(curve: tuple[tuple[float, float], ...], value: float) -> float:
    for (start, low), (end, high) in pairwise(curve):
        if value <= end:
            return round(low + (high - low) * (value - start) / (end - start), 3)
    return 1.0
